import { serve } from '../../../threads/serve';
import { writeBatch } from './batch';

serve(writeBatch, ({ buffer }) => [buffer]);
