// The contract's names alone, for the sandboxed preload, which should not carry the schemas.
// contract.ts does not compile unless the two agree.

export const CALL_NAMES = [
  'reread',
  'fit',
  'sweep',
  'stability',
  'compare',
  'rowPage',
  'findRow',
  'plot',
  'membershipMap',
  'profiles',
  'original',
  'paint',
  'draft',
  'pixel',
  'colorCloud',
  'welcome',
  'chooseFile',
  'openSample',
  'openRecent',
  'openDropped',
  'openPasted',
  'recover',
  'keepWork',
  'saveProject',
  'exportResult',
  'previewReport',
  'saveChart',
  'chooseModel',
  'chooseCenters',
  'runBatch',
  'cancel',
  'licences',
] as const;

export const EVENT_NAMES = ['onProgress', 'onDocument', 'onOpening', 'onProblem', 'onCommand'] as const;

export type CallName = (typeof CALL_NAMES)[number];
export type EventName = (typeof EVENT_NAMES)[number];
