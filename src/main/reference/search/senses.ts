import { lazy } from '../../../shared/memo.ts'
import { listIn, readTable } from '../../settings/tables.ts'
import type { SearchIndex } from './search-index.ts'
import { type Sense, wordSpelled, wordsNear, wordsStarting } from './vocabulary.ts'
import { spellingsIn, synonyms } from './wording.ts'

const SURENESS = { exact: 1, inflected: 0.85, related: 0.8, begun: 0.85, alsoBegun: 0.6, asserted: 0.4 }
const COST_OF_EDIT = 0.12
const MOST_COMPLETIONS = 12
/** Endings that change a word's part of speech but not its subject. */
const ENDING =
  /(?:ically|ations?|ative|ated|ating|atory|ical|ness|ment|iasis|osis|otic|ism|ous|ity|ing|ive|ion|ial|eal|ary|ate|ia|ic|al|ar|ed|um|us|is|[aeiouy])$/

const relatedWords = lazy(() => {
  const related = new Map<string, string[]>()
  for (const { words } of readTable<'words'>('search', 'related.tsv')) {
    const group = listIn(words).flatMap(spellingsIn)
    for (const word of group.map((one) => synonyms().get(one) ?? one)) {
      related.set(word, [...(related.get(word) ?? []), ...group])
    }
  }
  return related
})

const rootOf = (spelling: string): string => spelling.replace(ENDING, '')

/** What a typed word may stand for, surest first. `unfinished` is for the word still being typed. */
export function sensesOf({ vocabulary, postings }: SearchIndex, typed: string, unfinished: boolean): Sense[] {
  const senses = new Map<number, number>()
  const add = (word: number | undefined, sureness: number) => {
    if (word !== undefined && sureness > (senses.get(word) ?? 0)) senses.set(word, sureness)
  }
  const uses = (word: number) => postings.starts[word + 1]! - postings.starts[word]!
  const exact = wordSpelled(vocabulary, typed)
  add(exact, SURENESS.exact)
  if (typed[0] === '-') add(wordSpelled(vocabulary, typed.slice(1)), SURENESS.asserted)
  for (const other of relatedWords().get(synonyms().get(typed) ?? typed) ?? []) {
    add(wordSpelled(vocabulary, other), SURENESS.related)
  }
  const root = rootOf(typed)
  if (root.length >= 4) {
    for (const { word, spelling } of wordsStarting(vocabulary, root)) {
      if (spelling === root || rootOf(spelling) === root) add(word, SURENESS.inflected)
    }
  }
  const isKnown = senses.size > 0
  if (/\d$/.test(typed)) return ranked(senses)
  if (unfinished || exact === undefined) {
    const begun = wordsStarting(vocabulary, typed).sort((one, other) => uses(other.word) - uses(one.word))
    for (const { word } of begun.slice(0, MOST_COMPLETIONS)) {
      add(word, exact === undefined ? SURENESS.begun : SURENESS.alsoBegun)
    }
  }
  if (exact === undefined && typed.length >= 4) {
    const near = wordsNear(vocabulary, typed, typed.length < 7 || isKnown || senses.size ? 1 : 2)
    for (const { word, edits } of near) add(word, 0.97 - COST_OF_EDIT * edits)
  }
  return ranked(senses)
}

const ranked = (senses: Map<number, number>): Sense[] =>
  [...senses].map(([word, sureness]) => ({ word, sureness })).sort((one, other) => other.sureness - one.sureness)
