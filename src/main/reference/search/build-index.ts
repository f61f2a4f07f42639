import type { CodeBook } from '../code-book.ts'
import { allEntries, ENTRY_KINDS } from './entries.ts'
import { NONE, type SearchIndex, WHOLE } from './search-index.ts'
import { buildVocabulary, packTexts, wordWeight } from './vocabulary.ts'
import { synonyms, wordingHash } from './wording.ts'

const MOST_SLOTS = 32

/** Numbers words as they are first met. A variant gets the number of the word that it stands for. */
function wordNumbering() {
  const numbers = new Map<string, number>()
  const words: string[] = []
  const numberOf = (spelling: string): number => {
    let number = numbers.get(spelling)
    if (number === undefined) {
      const meaning = spelling.replace(/[^-]+/, (bare) => synonyms().get(bare) ?? bare)
      number = numbers.get(meaning) ?? words.push(meaning) - 1
      numbers.set(meaning, number).set(spelling, number)
    }
    return number
  }
  for (const variant of synonyms().keys()) numberOf(variant)
  return { numbers, words, numberOf }
}

export function buildIndex(book: CodeBook): SearchIndex {
  const codes = book.query<{ code: string; title: string; billable: number }>(
    'SELECT code, title, billable FROM codes ORDER BY position',
  )
  const places = new Map(codes.map(({ code }, place) => [code, place]))
  // An Index code may be incomplete or retired.
  const placeOf = (code = ''): number => places.get(code) ?? (code.length > 3 ? placeOf(code.slice(0, -1)) : NONE)
  const { numbers, words, numberOf } = wordNumbering()
  const categoriesOf: Set<string>[] = []
  const familiarity = new Uint8Array(codes.length)
  const texts: string[] = []
  const columns = { kind: [], code: [], partner: [], origin: [], hash: [], refers: [], inferred: [] } as Record<
    Exclude<keyof SearchIndex['entries'], 'mass'>,
    number[]
  >
  const uses = { entry: [] as number[], word: [] as number[], slot: [] as number[], need: [] as number[] }

  for (const { kind, slots, codes: leadsTo, text, term, inferred } of allEntries(book, codes)) {
    const entry = columns.kind.push(ENTRY_KINDS.indexOf(kind)) - 1
    const place = placeOf(leadsTo[0])
    columns.code.push(place)
    columns.partner.push(placeOf(leadsTo[1]))
    columns.origin.push(term?.id ?? (kind === 'title' ? place : texts.push(text ?? '') - 1))
    columns.hash.push(wordingHash(text ?? (term?.parent === null ? term.title : '')))
    columns.refers.push(term?.see || term?.seeAlso ? 1 : 0)
    columns.inferred.push(inferred ? 1 : 0)
    if (kind === 'lexicon' && !inferred && place !== NONE) familiarity[place] = Math.min(255, (familiarity[place] ?? 0) + 1)
    const category = leadsTo[0]?.slice(0, 3) ?? ''
    const first = uses.word.length
    for (const [slot, { words: spellings, need }] of slots.slice(0, MOST_SLOTS).entries()) {
      for (const word of spellings.map(numberOf)) {
        if (uses.word.includes(word, first)) continue
        uses.entry.push(entry)
        uses.word.push(word)
        uses.slot.push(slot)
        uses.need.push(need)
        categoriesOf[word] ??= new Set()
        categoriesOf[word].add(category)
      }
    }
  }

  const weights = Float32Array.from(words, (word, number) => wordWeight(word, categoriesOf[number]?.size ?? 0))
  const mass = new Float32Array(columns.kind.length)
  const slotMass = new Float32Array(uses.word.length)
  const starts = new Uint32Array(words.length + 1)
  for (const [use, word] of uses.word.entries()) {
    const entry = uses.entry[use]!
    const respells = uses.entry[use - 1] === entry && uses.slot[use - 1] === uses.slot[use]
    slotMass[use] = respells ? slotMass[use - 1]! : uses.need[use]! * weights[word]!
    if (!respells) mass[entry]! += slotMass[use]
    starts[word + 1]!++
  }
  for (let word = 0; word < words.length; word++) starts[word + 1]! += starts[word]!
  const size = uses.word.length
  const postings = { starts, entry: new Uint32Array(size), slot: new Uint8Array(size), share: new Uint8Array(size) }
  const filled = starts.slice()
  for (const [use, word] of uses.word.entries()) {
    const at = filled[word]!++
    const entry = uses.entry[use]!
    postings.entry[at] = entry
    postings.slot[at] = uses.slot[use]!
    postings.share[at] = Math.round((WHOLE * slotMass[use]!) / (mass[entry] || 1))
  }

  const ends = Uint32Array.from(codes, ({ code }, place) => {
    let end = place + 1
    while (codes[end]?.code.startsWith(code)) end++
    return end
  })
  return {
    vocabulary: buildVocabulary(numbers, weights),
    postings,
    entries: {
      kind: Uint8Array.from(columns.kind),
      code: Int32Array.from(columns.code),
      partner: Int32Array.from(columns.partner),
      origin: Int32Array.from(columns.origin),
      hash: Uint32Array.from(columns.hash),
      refers: Uint8Array.from(columns.refers),
      inferred: Uint8Array.from(columns.inferred),
      mass,
    },
    texts: packTexts(texts),
    codes: {
      names: packTexts(codes.map(({ code }) => code)),
      billable: Uint8Array.from(codes, ({ billable }) => billable),
      extended: Uint8Array.from(codes, ({ code }) => (code.length === 8 ? 1 : 0)),
      vague: Uint8Array.from(codes, ({ title }) => title.match(/unspecified|uncomplicated|without/gi)?.length ?? 0),
      ends,
      familiarity,
    },
  }
}
