import { readdirSync, readFileSync } from 'node:fs'
import { resourcePath } from '../settings/folders.ts'

/** The rows of one of the project's tab-separated tables, by column name. Lines that start with # are comments. */
export function readTable<Column extends string>(...path: string[]): Record<Column, string>[] {
  const [header = [], ...rows] = readFileSync(resourcePath(...path), 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split('\t'))
  return rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i] ?? ''])) as Record<Column, string>)
}

export const listIn = (cell: string): string[] => cell.split(';').flatMap((item) => item.trim() || [])

export interface Condition {
  /** One code, or a pair that the phrase always means. A code may be a stem that the note's details complete. */
  codes: string[]
  /** The everyday name first. */
  phrases: string[]
}

export const readConditions = (): Condition[] =>
  readdirSync(resourcePath('lexicon', 'conditions'))
    .sort()
    .flatMap((file) => readTable<'code' | 'phrases'>('lexicon', 'conditions', file))
    .map(({ code, phrases }) => ({
      codes: code.split('+').map((one) => one.replace(/\.?-$/, '')),
      phrases: listIn(phrases),
    }))
