import { z } from 'zod';

// The page's content security policy forbids the code generation that zod would try.
z.config({ jitless: true });

export { z };
