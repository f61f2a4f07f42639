import { isMultiStep } from '../../../shared/code.ts'
import { memoize } from '../../../shared/memo.ts'
import { plainWords } from './word-parts.ts'
import { type CodeEntry, TERM_SOURCES, type Term, type TermSource } from '../../../shared/book.ts'
import type { CodeBook } from '../code-book.ts'
import { followPath } from '../cross-reference.ts'
import { readConditions, readDrugs, readOrganisms } from '../lexicon.ts'
import { asInitials, bookSlots, denied, optional, phraseSlots, type Slot } from './wording.ts'

export const ENTRY_KINDS = ['title', 'inclusion', 'lexicon', ...TERM_SOURCES] as const
export type EntryKind = (typeof ENTRY_KINDS)[number]

/** One wording that leads to a code. */
export interface Entry {
  kind: EntryKind
  slots: Slot[]
  /** The code or stem, then the second code of a pair. A term may have none. */
  codes: string[]
  /** The wording, for an entry that is no term. */
  text?: string
  term?: Term
  /** Its words were worked out from the wording, not found in it. */
  inferred?: boolean
}

type Title = Pick<CodeEntry, 'code' | 'title'>

/** What names each column of the neoplasm table, in a query and in a cross-reference. */
const BEHAVIORS = [
  { named: /malignant/, words: ['malignant', 'cancer', 'carcinoma', 'malignancy'], implied: 'neoplasm tumor primary' },
  { named: /secondary/, words: ['secondary', 'metastasis', 'metastatic'], implied: 'neoplasm tumor malignant cancer carcinoma' },
  { named: /in situ/, words: ['situ'], implied: 'neoplasm carcinoma' },
  { named: /benign/, words: ['benign'], implied: 'neoplasm tumor' },
  { named: /uncertain/, words: ['uncertain'], implied: 'neoplasm tumor behavior' },
  { named: /unspecified behavior/, words: ['neoplasm', 'tumor'], implied: 'unspecified behavior' },
]
const LONGEST_REFERRAL = 4
const LONGEST_NAME = 6

function commonStem(codes: string[]): string[] {
  let [stem = ''] = codes
  for (const code of codes) while (!code.startsWith(stem)) stem = stem.slice(0, -1)
  return stem.length >= 3 ? [stem.replace(/\.$/, '')] : []
}

const present = (codes: (string | null | undefined)[]): string[] => codes.flatMap((code) => code ?? [])

/** A term with neither code nor reference stands for its unspecified subterm, or for the subcategory that all share. */
function codesBelow(book: CodeBook, term: Term): string[] {
  const subterms = book.subterms(term.source, term.id)
  const unspecified = subterms.find(({ title, code }) => code && /^unspecified/.test(title))
  const codes = present(subterms.map(({ code }) => code))
  if (unspecified) return present([unspecified.code])
  return codes.length > 1 ? commonStem(codes).filter((stem) => stem.length > 3) : []
}

/** A term's own codes, or else those of the term that it refers to. */
export function codesOfTerm(book: CodeBook, term: Term, hops = 0): string[] {
  if (term.code) return present([term.code, term.manifestation])
  if (term.cells) return term.source === 'drug' ? commonStem(present(term.cells)) : present(term.cells).slice(0, 1)
  const reference = term.see ?? term.seeAlso
  if (!reference) return codesBelow(book, term)
  if (/^condition/.test(reference) || hops === LONGEST_REFERRAL) return []
  const column = /^Neoplasm/.test(reference) ? BEHAVIORS.findLastIndex(({ named }) => named.test(reference)) : -1
  const steps = reference.split(',').filter((step) => !BEHAVIORS[column]?.named.test(step))
  const target = followPath(book, term.source, steps)?.term
  if (!target) return []
  return target.source === 'neoplasm' && target.cells ? present([target.cells.at(column)]) : codesOfTerm(book, target, hops + 1)
}

function ownSlots({ title, modifiers, parent }: Term, above?: Term): Slot[] {
  // "Fracture, traumatic" is where an unqualified fracture is looked up.
  const slots = bookSlots(parent === null ? title.replace(/, (traumatic)$/, ' ($1)') : title)
  const meant = above?.title === 'without' ? slots.map(({ words }) => ({ words: words.map(denied), need: 0.1 })) : slots
  return [...meant, ...optional(modifiers ?? '')]
}

function* termEntries(book: CodeBook, source: TermSource): Generator<Entry> {
  const paths = new Map<number | null, { term: Term; slots: Slot[] }>()
  for (const term of book.allTerms(source)) {
    const above = paths.get(term.parent)
    const isTableHead = source === 'neoplasm' && !above
    const slots = [...(above?.slots ?? []), ...(isTableHead ? [] : ownSlots(term, above?.term))]
    paths.set(term.id, { term, slots })
    if (source !== 'neoplasm' || !term.cells) {
      yield { kind: source, term, slots, codes: codesOfTerm(book, term) }
      continue
    }
    for (const [column, { words, implied }] of BEHAVIORS.entries()) {
      const code = term.cells[column]
      if (code) yield { kind: source, term, slots: [...slots, { words, need: 3 }, ...optional(implied)], codes: [code] }
    }
  }
}

function* lexiconEntries(): Generator<Entry> {
  const entry = (text: string, codes: string[]): Entry => ({ kind: 'lexicon', text, slots: phraseSlots(text), codes })
  for (const { codes, phrases } of readConditions()) for (const phrase of phrases) yield entry(phrase, codes)
  for (const { names, stem, longTerm, allergy } of readDrugs()) {
    for (const name of names) {
      if (stem) yield entry(name, [stem])
      if (allergy) yield entry(`${name} allergy`, [allergy])
      if (longTerm) {
        const use = entry(`long-term ${name}`, [longTerm])
        yield { ...use, slots: [...use.slots, ...optional('use current therapy')] }
      }
    }
  }
  for (const organism of readOrganisms()) {
    for (const name of organism.names) {
      if (organism.agent) yield entry(`${name} as the cause`, [organism.agent])
      for (const disease of ['sepsis', 'pneumonia', 'infection'] as const) {
        if (organism[disease]) yield entry(`${name} ${disease}`, [organism[disease]])
      }
    }
  }
}

function* writtenEntries(book: CodeBook, titles: Title[]): Generator<Entry> {
  // Half of the titles differ from another only in their encounter, so each part is read once.
  const slotsOfPart = memoize(bookSlots)
  for (const { code, title } of titles) {
    const slots = title.split(/, (?=initial enc|subsequent enc|sequela)/).flatMap(slotsOfPart)
    yield { kind: 'title', text: title, slots, codes: [code] }
  }
  const sql = "SELECT owner, text FROM notes JOIN codes ON code = owner WHERE kind IN ('inclusionTerm', 'includes')"
  for (const { owner, text } of book.query<{ owner: string; text: string }>(sql)) {
    yield { kind: 'inclusion', text, slots: bookSlots(text), codes: [owner] }
  }
  yield* lexiconEntries()
  for (const source of TERM_SOURCES) yield* termEntries(book, source)
}

/** A short name again in plain words, and as its initials. */
function* inferredEntries(entry: Entry, plainWordsOf: typeof plainWords): Generator<Entry> {
  const needed = entry.slots.filter(({ need }) => need > 0.5).map(({ words }) => words[0] ?? '')
  const [code] = entry.codes
  if (!code || isMultiStep(code) || needed.length > LONGEST_NAME) return
  if (needed.length <= 3 && needed.some(plainWordsOf)) {
    const plain = needed.flatMap((word) => plainWordsOf(word) ?? word)
    const slots = plain.map((word) => ({ words: [word], need: word === 'blood' && plain.length > 2 ? 0.2 : 1 }))
    yield { ...entry, slots: [...slots, ...optional('level count')], inferred: true }
  }
  if (needed.length >= 3 && !entry.term && !needed.includes('other')) {
    const initials = asInitials(needed.map((word) => word[0]).join(''))
    yield { ...entry, slots: [{ words: [initials], need: 1 }], inferred: true }
  }
}

/** Everything that can be searched. The titles come first, in book order. */
export function* allEntries(book: CodeBook, titles: Title[]): Generator<Entry> {
  const inferred: Entry[] = []
  const plainWordsOf = memoize(plainWords)
  for (const entry of writtenEntries(book, titles)) {
    yield entry
    inferred.push(...inferredEntries(entry, plainWordsOf))
  }
  yield* inferred
}
