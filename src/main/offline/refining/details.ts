import { lazy } from '../../../shared/memo.ts'
import { statusIn } from '../../note/assertion.ts'
import { listIn, readTable } from '../../settings/tables.ts'
import { QUALIFIERS, type Word, wordSet, wordsIn } from '../phrases/words.ts'
import { type Mention, ownWords, type Passage, type Reading } from '../reading.ts'

export type Side = 'right' | 'left' | 'bilateral'
export const isSide = (word: string): word is Side => word === 'right' || word === 'left' || word === 'bilateral'

const ENDS_A_NAME = wordSet(
  'and or but no not without denie was were is are who which after since for on due from history treated',
)

const PAIRED_SITES = /\b(?:knees|hips|shoulders|eyes|ears|hands|feet|legs|ankles|wrists|calves)\b/i

const implications = lazy(() => {
  const implied = new Map<string, string[]>()
  for (const row of readTable<'implies' | 'words'>('lexicon', 'implied-words.tsv')) {
    for (const word of listIn(row.words).flatMap(wordsIn))
      implied.set(word, [...(implied.get(word) ?? []), ...wordsIn(row.implies)])
  }
  return implied
})

export const impliedBy = (words: string[]): string[] => words.flatMap((word) => implications().get(word) ?? [])

/** The words that qualify a mention: those beside it that no other condition's name holds. */
export function wordsBeside(mention: Mention): string[] {
  const { passage, at } = mention
  const others = passage.mentions.filter(
    (one) => one.kind === 'condition' && !one.at.some((place) => at.includes(place)),
  )
  const isOthers = (place: number) => others.some((one) => one.at.includes(place))
  const [first = 0, last = 0] = [at[0], at.at(-1)]
  let [from, to] = [first, last]
  const wordAt = (place: number) => passage.words[place] as Word
  while (from > Math.max(0, first - 6) && !wordAt(from).after && !isOthers(from - 1)) {
    const joinsQualifiers = from > 1 && QUALIFIERS.has(wordAt(from - 2).text) && QUALIFIERS.has(wordAt(from).text)
    if (ENDS_A_NAME.has(wordAt(from - 1).text) && !joinsQualifiers) break
    from--
  }
  let pieceStart = last
  while (to < Math.min(passage.words.length - 1, last + 8) && wordAt(to + 1).after !== ';') {
    if (wordAt(to + 1).after) pieceStart = to
    if (isOthers(to + 1)) {
      to = pieceStart === last && !wordAt(last + 1).after ? to : pieceStart
      while (to > last && QUALIFIERS.has(wordAt(to).text)) to--
      break
    }
    if (ENDS_A_NAME.has(wordAt(to + 1).text)) break
    to++
  }
  const words = passage.words.slice(from, to + 1).map(({ text }) => text)
  return words.includes('without') ? words.slice(0, words.indexOf('without')) : words
}

/** Whether a word is said, and not denied, in any of some sentences. */
export const isSaidIn = (passages: Passage[], wanted: string): boolean =>
  passages.some((passage) =>
    passage.words.some(
      (word) =>
        (word.text === wanted || implications().get(word.text)?.includes(wanted)) &&
        statusIn(passage, word) !== 'negated',
    ),
  )

const NEARBY_SENTENCES = 3

/** A mention's sentence and those that go on about it. */
export const passagesAbout = ({ topics }: Reading, { passage }: Mention): Passage[] =>
  (topics.get(passage.topic) ?? []).filter(
    ({ index }) => index >= passage.index && index <= passage.index + NEARBY_SENTENCES,
  )

function sideAmong(words: string[]): Side | undefined {
  const sides = new Set(words.filter(isSide))
  return sides.size > 1 ? 'bilateral' : [...sides][0]
}

export function statedSide(mention: Mention): Side | undefined {
  const own = ownWords(mention)
  const isPlural = mention.passage.text
    .slice(mention.start - mention.passage.start, mention.end - mention.passage.start)
    .match(PAIRED_SITES)
  const side = sideAmong(own) ?? sideAmong(wordsBeside(mention)) ?? (isPlural ? 'bilateral' : undefined)
  // "... of the right knee and of the left knee"
  const [joiner, other = '', site = ''] = mention.passage.words
    .slice((mention.at.at(-1) ?? 0) + 1)
    .map(({ text }) => text)
  return side && joiner === 'and' && isSide(other) && other !== side && own.includes(site) ? 'bilateral' : side
}

/** The side that the rest of a note gives to a site, if it nearly always gives the same one. */
export function usualSide(passages: Passage[], siteWords: string[]): Side | undefined {
  const votes: Side[] = []
  for (const { words } of passages) {
    for (const [place, { text }] of words.entries()) {
      const follows = isSide(text) ? words.slice(place + 1, place + 4).map((word) => word.text) : []
      if (isSide(text) && [...follows, ...impliedBy(follows)].some((word) => siteWords.includes(word))) votes.push(text)
    }
  }
  return votes.find((side) => votes.filter((vote) => vote === side).length > 0.65 * votes.length)
}

export function onlySideIn(passages: Passage[]): Side | undefined {
  const sides = new Set(passages.flatMap(({ words }) => words.map(({ text }) => text).filter(isSide)))
  return sides.size === 1 ? [...sides][0] : undefined
}
