/** Drafts take their choices from the code book, in its order and without codes, so that none is favoured. */
import type { CodeEntry } from '../../shared/book.ts'
import type { Case } from '../../shared/case.ts'
import { CONFLICT_RULES, unwrapped } from '../../shared/case-queries.ts'
import { type CodeRow, codeRows } from '../../shared/case-rows.ts'
import { seventhOf } from '../../shared/code.ts'
import type { QueryDraft } from '../../shared/contract/queries.ts'
import type { CodeBook } from '../reference/code-book.ts'
import { bookFor } from '../reference/releases.ts'
import { clinicalIndicators, SIDE_WORDS, signsOf, TIMING_WORDS } from './query-indicators.ts'
import { checkCase } from './sign-off.ts'

const MAX_CHOICES = 16

/** For these, the book keeps the answers that a provider is likely to give far from the code itself. */
const CHOICES_ELSEWHERE: Record<string, string[]> = {
  'D64.9': ['D50.0', 'D50.9', 'D51.9', 'D62', 'D63.0', 'D63.1', 'D64.81'],
  E46: ['E43', 'E44.0', 'E44.1'],
  'I48.91': ['I48.0', 'I48.11', 'I48.19', 'I48.21'],
  'J18.9': ['J12.9', 'J13', 'J15.1', 'J15.211', 'J15.212', 'J15.69', 'J15.9', 'J69.0'],
}

/** A title such as "stage 4, or unspecified" does not say that anything is lacking. */
const gapsIn = ({ title }: CodeEntry): number => title.match(/(?<!\bor )unspecified|not specified/gi)?.length ?? 0
const hasSide = ({ title }: CodeEntry): boolean => /\b(right|left|bilateral)\b/i.test(title)

/** The named conditions one level down. The book's "other" and "unspecified" are what the open choices stand for. */
const namedUnder = (book: CodeBook, parent: CodeEntry, gaps = gapsIn(parent)): CodeEntry[] =>
  book
    .children(parent.code)
    .filter((child) => !seventhOf(child.code) && gapsIn(child) <= gaps && !/^other\b/i.test(child.title))

/** What the book offers in place of an entry that is unspecified: a level deeper where that adds acuity or the like. */
function choicesBeside(book: CodeBook, entry: CodeEntry): CodeEntry[] {
  const elsewhere = CHOICES_ELSEWHERE[entry.code]
  if (elsewhere) return elsewhere.flatMap((code) => book.entry(code) ?? [])
  const parent = entry.parent && book.entry(entry.parent)
  if (!parent || seventhOf(entry.code) || !gapsIn(entry)) return []
  const siblings = namedUnder(book, parent, gapsIn(entry) - 1)
  const deeper = siblings.flatMap((sibling) => {
    const children = namedUnder(book, sibling)
    return children.length && !children.some(hasSide) ? children : sibling
  })
  return deeper.length <= MAX_CHOICES ? deeper : siblings
}

/** The provider's own words where there are any, since a code's title may say more than the record does. */
const subjectOf = ({ evidence, title }: CodeRow): string => `“${unwrapped(evidence[0]?.text ?? title)}”`

function detailDrafts(book: CodeBook, { documents }: Case, row: CodeRow): QueryDraft[] {
  return book.lineage(row.code).flatMap((code) => {
    const entry = book.entry(code)
    const choices = entry ? choicesBeside(book, entry) : []
    // A lone choice would lead the provider to it.
    if (!entry || choices.length < 2) return []
    const isSide = choices.every(hasSide)
    return {
      topic: `${isSide ? 'Side' : 'Detail'}: ${entry.title}`,
      codes: [row.code],
      question: `The record documents ${subjectOf(row)}. Can ${isSide ? 'the side' : 'this condition'} be further specified?`,
      indicators: clinicalIndicators(documents, row.evidence, isSide ? SIDE_WORDS : signsOf(row.code)),
      choices: choices.map(({ title }) => title),
    }
  })
}

const poaDraft = ({ documents }: Case, row: CodeRow): QueryDraft => ({
  topic: 'Present on admission',
  codes: [row.code],
  question: `The record documents ${subjectOf(row)}. Was it present at the time of the order for inpatient admission?`,
  indicators: clinicalIndicators(documents, row.evidence, [TIMING_WORDS, signsOf(row.code) ?? []].flat().join('|')),
  choices: ['Yes, it was present on admission', 'No, it arose after admission'],
})

function conflictDraft({ documents, runs }: Case, row: CodeRow, rivals: CodeRow[]): QueryDraft {
  const rows = [row, ...rivals].sort((one, other) => one.code.localeCompare(other.code))
  const named = unwrapped(row.evidence[0]?.text ?? row.title)
  const doubts = (runs.at(-1)?.mentions ?? []).flatMap(({ documentId, start, end }) => {
    const text = documents.find(({ id }) => id === documentId)?.text.slice(start, end) ?? ''
    return unwrapped(text).toLowerCase() === named.toLowerCase() ? { documentId, start, end, text } : []
  })
  const statements = [
    ...rows.flatMap(({ evidence }) => evidence.slice(0, 1)),
    ...doubts,
    ...rows.flatMap(({ evidence }) => evidence.slice(1)),
  ]
  return {
    topic: 'Conflicting statements',
    codes: rows.map(({ code }) => code),
    question: `The record's statements on ${rows.map(subjectOf).join(' and ')} appear to differ. Which is accurate for this encounter?`,
    indicators: clinicalIndicators(documents, statements, signsOf(row.code)),
    choices: rivals.length
      ? [...rows.map(({ title }) => title), 'Each of these is present']
      : ['is confirmed', 'was ruled out', 'had resolved before this encounter'].map((state) => `${named} ${state}`),
  }
}

export function draftQueries(queried: Case, code?: string): QueryDraft[] {
  const rows = codeRows(queried)
  const row = rows.find((candidate) => candidate.code === code)
  const blank = { topic: 'Another question', codes: [], question: '', indicators: [], choices: [] }
  if (!row) return [blank]
  const { setting, dischargeDate } = queried.work.encounter
  const conflicting = checkCase(queried).flatMap(({ rule, codes }) =>
    CONFLICT_RULES.includes(rule) && codes.includes(row.code) ? codes : [],
  )
  const rivals = rows.filter((other) => other !== row && conflicting.includes(other.code))
  const details = detailDrafts(bookFor(dischargeDate), queried, row)
  const poa = setting === 'inpatient' && row.poa !== 'exempt' ? [poaDraft(queried, row)] : []
  const conflict = conflictDraft(queried, row, rivals)
  return [
    ...(rivals.length ? [conflict, ...details, ...poa] : [...details, ...poa, conflict]),
    { ...blank, codes: [row.code], indicators: conflict.indicators },
  ]
}
