// The different cells of one column, found by their bytes. A customer's id comes again and again, and the host reads it
// only the first time.
import { MASKS } from './numbers';
import { HEAP, Record } from './protocol';

/** The host reads the text between two addresses, and calls `describe`. `isKept` says whether the record will last. */
declare function readNew(from: usize, to: usize, record: usize, isKept: bool): void;

/** Beyond these, a column is free text, and remembering more of it gains nothing. */
const MAX_RECORDS: u32 = 1 << 20;
const MAX_BYTES: u32 = 1 << 26;
const MAX_HEAP: usize = 1 << 30;
/** Past this many records, no more are kept while under one cell in 128 has been a repeat. */
const TRIAL_RECORDS: u32 = 1 << 15;
/** For a cell that there is no room to keep. It lies in the first page. */
const PASSING_RECORD: usize = 32_768;

// A lexicon is six u32. Its slots are pairs of a hash and a record's address, with open addressing.
const SLOTS = 0;
const MASK = 4;
const RECORDS = 8;
const BYTES = 12;
const LOOKUPS = 16;
const MISSES = 20;

/** 2^64 over the golden ratio. */
const GOLDEN: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

let heapEnd: usize = HEAP;

/** Zeroed, and never given back. */
function reserve(bytes: usize): usize {
  const address = heapEnd;
  heapEnd += bytes;
  const pages = <i32>(heapEnd >> 16) + 1;
  if (pages > memory.size()) memory.grow(pages - memory.size() + (pages >> 2));
  return address;
}

export function newLexicon(): usize {
  const lexicon = reserve(32 + 32);
  store<u32>(lexicon, lexicon + 32, SLOTS);
  store<u32>(lexicon, 3, MASK);
  return lexicon;
}

function place(lexicon: usize, hash: u32, record: usize): void {
  const slots = load<u32>(lexicon, SLOTS);
  const mask = load<u32>(lexicon, MASK);
  let slot = hash & mask;
  while (load<u32>(slots + 8 * slot, 4)) slot = (slot + 1) & mask;
  store<u32>(slots + 8 * slot, hash);
  store<u32>(slots + 8 * slot, record, 4);
}

function grow(lexicon: usize): void {
  const old = load<u32>(lexicon, SLOTS);
  const count = load<u32>(lexicon, MASK) + 1;
  store<u32>(lexicon, reserve(16 * count), SLOTS);
  store<u32>(lexicon, 2 * count - 1, MASK);
  for (let slot = old; slot < old + 8 * count; slot += 8)
    if (load<u32>(slot, 4)) place(lexicon, load<u32>(slot), load<u32>(slot, 4));
}

/** Up to sixteen bytes from `at`, with zeros from `to` on. */
function partOf(at: usize, to: usize): v128 {
  return v128.and(v128.load(at), v128.load(MASKS + 32 - min<usize>(to - at, 16)));
}

function hashOf(from: usize, to: usize): u32 {
  let hash: u64 = 0;
  for (let at = from; at < to; at += 16) {
    const part = inline.always(partOf(at, to));
    hash = (hash ^ i64x2.extract_lane(part, 0)) * GOLDEN;
    hash = (hash ^ (hash >> 32) ^ i64x2.extract_lane(part, 1)) * GOLDEN;
    hash ^= hash >> 32;
  }
  return <u32>((hash * GOLDEN) >> 32);
}

function holds(record: usize, from: usize, to: usize): bool {
  if (load<u32>(record, Record.Length) != <u32>(to - from)) return false;
  for (let at = from; at < to; at += 16)
    if (v128.any_true(v128.xor(inline.always(partOf(at, to)), v128.load(record + at - from, Record.Bytes))))
      return false;
  return true;
}

function add(lexicon: usize, from: usize, to: usize, hash: u32): usize {
  const size = <u32>((to - from + 15) & ~15) + Record.Bytes;
  const records = load<u32>(lexicon, RECORDS) + 1;
  const bytes = load<u32>(lexicon, BYTES) + size;
  const lookups = load<u32>(lexicon, LOOKUPS);
  const misses = load<u32>(lexicon, MISSES) + 1;
  store<u32>(lexicon, misses, MISSES);
  const areDistinct = records > TRIAL_RECORDS && lookups - misses < lookups >> 7;
  if (areDistinct || records > MAX_RECORDS || bytes > MAX_BYTES || heapEnd > MAX_HEAP) {
    readNew(from, to, PASSING_RECORD, false);
    return PASSING_RECORD;
  }
  store<u32>(lexicon, records, RECORDS);
  store<u32>(lexicon, bytes, BYTES);
  if (records * 2 > load<u32>(lexicon, MASK) + 1) grow(lexicon);
  const record = reserve(size);
  store<u32>(record, to - from, Record.Length);
  for (let at = from; at < to; at += 16) v128.store(record + at - from, partOf(at, to), Record.Bytes);
  place(lexicon, hash, record);
  readNew(from, to, record, true);
  return record;
}

export function recordOf(lexicon: usize, from: usize, to: usize): usize {
  store<u32>(lexicon, load<u32>(lexicon, LOOKUPS) + 1, LOOKUPS);
  const hash = inline.always(hashOf(from, to));
  const slots = load<u32>(lexicon, SLOTS);
  const mask = load<u32>(lexicon, MASK);
  for (let slot = hash & mask; load<u32>(slots + 8 * slot, 4); slot = (slot + 1) & mask) {
    const record = load<u32>(slots + 8 * slot, 4);
    if (load<u32>(slots + 8 * slot) == hash && inline.always(holds(record, from, to))) return record;
  }
  return add(lexicon, from, to, hash);
}

/** `code` is 0 for a number or a blank, which have no entry. */
export function describe(record: usize, form: u8, value: f64, code: u16, entry: u32): void {
  store<u8>(record, form, Record.Form);
  store<u16>(record, code, Record.Code);
  if (code) store<u32>(record, entry, Record.Value);
  else store<f64>(record, value, Record.Value);
}
