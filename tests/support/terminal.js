import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject } from 'vitest';
import { runProgram } from '../../src/cli/program';
import { readCsv } from './readers.js';

const folder = mkdtempSync(join(inject('scratch'), 'files-'));

let folders = 0;

/** A path in a new, empty folder. */
export function fresh(name) {
  const path = join(folder, String(++folders), name);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

export function file(content, name = 'table.csv') {
  const path = fresh(name);
  writeFileSync(path, content);
  return path;
}

/** Runs the command line in this process. One thread, since helpers would live as long as the process. */
export async function sfumato(...args) {
  const printed = { out: '', error: '' };
  const terminal = { out: (text) => (printed.out += text), error: (text) => (printed.error += text), progress() {} };
  const [command, ...rest] = args.map(String);
  const status = await runProgram([command, '--threads', '1', ...rest], terminal);
  return { status, ...printed };
}

export async function summary(...args) {
  const { status, out, error } = await sfumato(...args, '--json');
  expect({ status, error }).toEqual({ status: 0, error: '' });
  return JSON.parse(out);
}

/** The message of a call that must end with `status`. */
export async function refusal(status, ...args) {
  const outcome = await sfumato(...args);
  expect(outcome).toMatchObject({ status, out: '' });
  expect(outcome.error).not.toMatch(/went wrong inside|\n\s+at /);
  return outcome.error;
}

/** The path of an output with the given name. */
export async function output(name, ...args) {
  const path = fresh(name);
  await summary(...args, '--out', path);
  return path;
}

export const exportedRows = async (...args) => readCsv(readFileSync(await output('out.csv', ...args), 'utf8'));

export const noteOf = ({ notes }, code) => notes.find((note) => note.code === code)?.message;
