import { shallowRef } from 'vue';
import type { BatchReport } from '@shared/images/views';

/** Outlives the open file, so that the contact sheet is still there after one of its images has been opened. */
export const lastBatch = shallowRef<BatchReport | null>(null);
