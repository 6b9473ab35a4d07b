import { z } from './zod';

export const REPORT_SECTIONS = ['clusters', 'charts', 'doubtful', 'quality', 'omissions', 'methods'] as const;
export type ReportSection = (typeof REPORT_SECTIONS)[number];

/** A report runs nothing and fetches nothing. */
export const REPORT_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

export const reportOptionsSchema = z.object({
  title: z.string(),
  notes: z.string(),
  sections: z.array(z.enum(REPORT_SECTIONS)),
  paper: z.enum(['A4', 'Letter']),
});
export type ReportOptions = z.infer<typeof reportOptionsSchema>;

export const USUAL_REPORT: ReportOptions = { title: '', notes: '', sections: [...REPORT_SECTIONS], paper: 'A4' };
