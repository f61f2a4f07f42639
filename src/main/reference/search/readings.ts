import { lazy } from '../../../shared/memo.ts'
import { readAbbreviations, readDrugs } from '../lexicon.ts'
import type { SearchIndex } from './search-index.ts'
import { sensesOf } from './senses.ts'
import { type Sense, wordSpelled } from './vocabulary.ts'
import { spellingsIn, wordsIn } from './wording.ts'

export interface QueryWord {
  typed: string
  senses: Sense[]
  weight: number
}

/** One way to understand a query. */
export interface Reading {
  words: QueryWord[]
  sureness: number
  /** How it departs from what was typed, such as `CHF = congestive heart failure`. */
  note?: string
}

/** A set of query words is kept in the bits of one integer. */
const MOST_WORDS = 31
const WEIGHT_OF_UNKNOWN = 3
const MOST_SENSES = 3

const expansions = lazy(() => {
  const meanings = new Map<string, string[]>()
  const add = (short: string, meaning: string) => {
    const key = spellingsIn(short).join(' ')
    meanings.set(key, [...(meanings.get(key) ?? []), meaning])
  }
  for (const { abbreviation, expansion } of readAbbreviations()) add(abbreviation, expansion)
  for (const { drug, names } of readDrugs()) for (const brand of names.slice(1)) add(brand, drug)
  return meanings
})

export function queryWords(index: SearchIndex, typedWords: string[], unfinished?: string): QueryWord[] {
  const seen = new Set<number | string>()
  return typedWords
    .flatMap((typed) => {
      const senses = sensesOf(index, typed, typed === unfinished)
      const [best] = senses
      if (seen.has(best?.word ?? typed)) return []
      seen.add(best?.word ?? typed)
      return { typed, senses, weight: best ? index.vocabulary.weights[best.word]! : WEIGHT_OF_UNKNOWN }
    })
    .slice(0, MOST_WORDS)
}

/** The words with each abbreviation and brand name spelled out, in its `sense`th meaning if it has that many. */
function spelledOut(words: string[], sense: number) {
  const notes: string[] = []
  const spelled: string[] = []
  for (let at = 0; at < words.length; at++) {
    const pair = words.slice(at, at + 2).join(' ')
    const short = expansions().has(pair) ? pair : (words[at] ?? '')
    const meanings = expansions().get(short)
    const meaning = meanings?.[sense] ?? meanings?.[0]
    if (short.includes(' ')) at++
    if (meaning) notes.push(`${short} = ${meaning}`)
    spelled.push(...(meaning ? wordsIn(meaning) : [short]))
  }
  return { words: spelled, note: notes.join(', ') }
}

/** Closes up "gall bladder", and opens "heartfailure". */
function respaced({ vocabulary }: SearchIndex, words: string[]): string[] {
  const isWord = (spelling: string) => wordSpelled(vocabulary, spelling) !== undefined
  const spaced: string[] = []
  for (const word of words) {
    const previous = spaced.at(-1)
    if (previous && isWord(previous + word)) spaced.splice(-1, 1, previous + word)
    else if (isWord(word)) spaced.push(word)
    else if (/^[a-z]+\d/.test(word)) spaced.push(...word.split(/(?<=^[a-z]+)(?=\d)/))
    else {
      const cut = [...word].findIndex(
        (_, at) => at > 2 && at < word.length - 2 && isWord(word.slice(0, at)) && isWord(word.slice(at)),
      )
      spaced.push(...(cut < 0 ? [word] : [word.slice(0, cut), word.slice(cut)]))
    }
  }
  return spaced
}

/** The query as typed, and then each other way to read it. */
export function readingsOf(index: SearchIndex, query: string): Reading[] {
  const typed = query
    .replace(/\bw\/o\b/gi, 'without ')
    .replace(/\bw\//gi, 'with ')
    .split(/[,;()]/)
    .flatMap(wordsIn)
  const unfinished = /[\p{L}\p{N}]$/u.test(query) ? typed.at(-1) : undefined
  const readings = new Map<string, Reading>()
  const add = (words: string[], sureness: number, note?: string) => {
    const key = words.join(' ')
    if (key && !readings.has(key)) readings.set(key, { words: queryWords(index, words, unfinished), sureness, note })
  }
  add(typed, 1)
  const spaced = respaced(index, typed)
  add(spaced, 0.97)
  for (const words of [typed, spaced]) {
    for (let sense = 0; sense < MOST_SENSES; sense++) {
      const spelled = spelledOut(words, sense)
      add(spelled.words, 0.98 - 0.02 * sense, spelled.note)
    }
  }
  return [...readings.values()]
}
