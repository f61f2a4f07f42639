import { TERM_SOURCES, type Term, type TermSource } from '../../../shared/book.ts'
import type { CodeBook } from '../code-book.ts'
import { followPath } from '../cross-reference.ts'
import { readConditions, readDrugs, readOrganisms } from '../lexicon.ts'
import { bookSlots, denied, optional, phraseSlots, type Slot, spellingsIn } from './wording.ts'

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
}

/** What names each column of the neoplasm table, in a query and in a cross-reference. */
const BEHAVIORS = [
  { named: /malignant/, words: ['malignant', 'cancer', 'carcinoma', 'malignancy'] },
  { named: /secondary/, words: ['secondary', 'metastasis', 'metastatic'] },
  { named: /in situ/, words: ['situ'] },
  { named: /benign/, words: ['benign'] },
  { named: /uncertain/, words: ['uncertain'] },
  { named: /unspecified behavior/, words: ['neoplasm', 'tumor'] },
]
const LONGEST_REFERRAL = 4

function commonStem(codes: string[]): string[] {
  let [stem = ''] = codes
  for (const code of codes) while (!code.startsWith(stem)) stem = stem.slice(0, -1)
  return stem.length >= 3 ? [stem.replace(/\.$/, '')] : []
}

const present = (codes: (string | null | undefined)[]): string[] => codes.flatMap((code) => code ?? [])

/** A term's own codes, or else those of the term that it refers to, or else the stem that its subterms share. */
export function codesOfTerm(book: CodeBook, term: Term, hops = 0): string[] {
  if (term.code) return present([term.code, term.manifestation])
  if (term.cells) return term.source === 'drug' ? commonStem(present(term.cells)) : present(term.cells).slice(0, 1)
  const reference = term.see ?? term.seeAlso
  if (!reference) return commonStem(present(book.subterms(term.source, term.id).map(({ code }) => code)))
  if (/^condition/.test(reference)) return []
  const target = hops < LONGEST_REFERRAL ? followPath(book, term.source, reference.split(','))?.term : undefined
  if (!target) return []
  if (target.source !== 'neoplasm' || !target.cells) return codesOfTerm(book, target, hops + 1)
  return present([target.cells.at(BEHAVIORS.findLastIndex(({ named }) => named.test(reference)))])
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
    for (const [column, { words }] of BEHAVIORS.entries()) {
      const code = term.cells[column]
      const implied = optional(`neoplasm tumor ${['primary', 'malignant cancer carcinoma', 'carcinoma'][column] ?? ''}`)
      if (code) yield { kind: source, term, slots: [...slots, { words, need: 1 }, ...implied], codes: [code] }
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

/** Everything that can be searched. The titles come first, in book order. */
export function* allEntries(book: CodeBook, titles: { code: string; title: string }[]): Generator<Entry> {
  for (const { code, title } of titles) yield { kind: 'title', text: title, slots: bookSlots(title), codes: [code] }
  const sql = "SELECT owner, text FROM notes JOIN codes ON code = owner WHERE kind IN ('inclusionTerm', 'includes')"
  for (const { owner, text } of book.query<{ owner: string; text: string }>(sql)) {
    if (spellingsIn(text).length) yield { kind: 'inclusion', text, slots: bookSlots(text), codes: [owner] }
  }
  yield* lexiconEntries()
  for (const source of TERM_SOURCES) yield* termEntries(book, source)
}
