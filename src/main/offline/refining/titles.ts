import type { CodeEntry } from '../../../shared/book.ts'
import { memoize } from '../../../shared/memo.ts'
import type { CodeBook } from '../../reference/code-book.ts'
import { BOOK_WORDS } from '../phrases/book-phrases.ts'
import { wordSet, wordsIn } from '../phrases/words.ts'

/** A code's title as what a note must say to earn it. */
export interface Title {
  code: string
  /** Each need is met by any one of its words. */
  needs: string[][]
  /** How readily a coder falls back on it when the note says no more. */
  preference: number
  isVague: boolean
}

/** What the book assumes, or says only to fill out a title. */
const ASSUMED = wordSet(
  `other uncomplicated displacement closed initial encounter routine healing primary native unilateral accidental unintentional
  type specific applicable level unknown status organism current behavior mention is being fetus`,
)

export const readTitle = memoize((title: string): Omit<Title, 'code'> => {
  const stated = title.replace(
    /\([^)]*\)|\[[^\]]*\]|\b(?:without|not|except)\b.*?(?=, |$| with | in remission| of (?:right|left|unspecified))|\bunspecified (?:severity|duration|trimester|degree|stage|side|whether .*|as to .*)/g,
    ' ',
  )
  const needs: string[][] = []
  let joins = false
  for (const word of wordsIn(
    stated.replace(/(first|second|third) trimester/, (_, nth) => `trimester${'fst'.indexOf(nth[0]) + 1}`),
  )) {
    if (word === 'or' || word === 'and') joins = word === 'or' || !/acute and|combined/i.test(title)
    else if (!BOOK_WORDS.has(word) && !ASSUMED.has(word)) {
      if (joins) needs.at(-1)?.push(word)
      else needs.push([word])
      joins = false
    }
  }
  const count = (pattern: RegExp) => title.match(pattern)?.length ?? 0
  return {
    needs,
    preference:
      0.1 * count(/\bunspecified\b|\bwithout\b|\bnot\b|\buncomplicated\b|\baccidental\b/gi) -
      0.25 * count(/\bother\b(?! and unspecified)|\bspecified\b/gi),
    isVague: /\b(?:unspecified|without|uncomplicated|not specified)\b/i.test(title),
  }
})

export const titleOf = ({ code, title }: CodeEntry): Title => ({ code, ...readTitle(title) })

/** The codes under a stem, each short of its 7th character. */
export const titlesUnder = memoize((book: CodeBook) =>
  memoize((stem: string): Title[] => {
    const entries = book.query<CodeEntry>(
      `SELECT code, title FROM codes AS own WHERE code >= ? AND code < ? AND length(code) < 8 AND NOT EXISTS
       (SELECT 1 FROM codes WHERE parent = own.code AND length(code) < 8) ORDER BY position`,
      stem,
      `${stem}~`,
    )
    return entries.map(titleOf)
  }),
)

/** The title that the known words support best, with the number of its needs that they do and do not meet. */
export function bestTitle(titles: Title[], weightOf: (word: string) => number) {
  let best: { title: Title; score: number; unmet: number } | undefined
  for (const title of titles) {
    const weights = title.needs.map((need) => Math.max(...need.map(weightOf)))
    const unmet = weights.filter((weight) => weight === 0).length
    const score = weights.reduce((sum, weight) => sum + weight, title.preference - 2 * unmet)
    if (!best || score > best.score) best = { title, score, unmet }
  }
  return best
}
