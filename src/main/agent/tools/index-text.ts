import { DRUG_COLUMNS, NEOPLASM_COLUMNS, type SearchResult, type Term, type TermSource } from '../../../shared/book.ts'
import { formatCode, isExternalCause } from '../../../shared/code.ts'
import type { CodeBook } from '../../reference/code-book.ts'
import { followPath, pathOf } from '../../reference/cross-reference.ts'
import { searchCodes } from '../../reference/search.ts'
import type { Found } from './tool.ts'

/** A line of a tool's answer, and the codes that it shows. */
export interface Line {
  text: string
  found: Found[]
}

export const joinLines = (lines: Line[]): Line => ({
  text: lines.map(({ text }) => text).join('\n'),
  found: lines.flatMap(({ found }) => found),
})

export const plainLine = (text: string): Line => ({ text, found: [] })

/** An incomplete code ends in a dash, as in the Index. */
export const codeLine = ({ code, title, billable }: Omit<SearchResult, 'why'>, path?: string): Line => ({
  text: `${code}${billable ? '' : '-'} ${title}`,
  found: [{ code, path }],
})

/** The term that a path names in full, its steps apart by `>` or commas. A bare cross-reference is followed. */
export function termAt(book: CodeBook, source: TermSource, path: string): Term | undefined {
  const steps = path.split(/[>,]/).filter((step) => step.trim())
  const isRooted = source !== 'neoplasm' || /^\s*neoplasm/i.test(path)
  const reached = followPath(book, source, isRooted ? steps : ['Neoplasm', ...steps])
  if (!reached || reached.rest.length) return undefined
  const { term } = reached
  return term.see && !term.code && !term.cells ? (followPath(book, source, term.see.split(','))?.term ?? term) : term
}

/** One line of an index or a table. Its codes are resolved through the code list, which may be newer. */
export function termLine(book: CodeBook, term: Term, title = pathOf(book, term).join(' > ')): Line {
  const path = pathOf(book, term).join(' > ')
  const found: Found[] = []
  const show = (printed: string | null | undefined, wrap: (code: string) => string) => {
    const entry = printed ? book.nearestEntry(formatCode(printed)) : undefined
    if (!entry) return undefined
    found.push({ code: entry.code, path })
    return wrap(entry.billable ? entry.code : `${entry.code}-`)
  }
  const columns = term.source === 'drug' ? DRUG_COLUMNS : NEOPLASM_COLUMNS
  const parts = [
    title,
    show(term.code, (code) => code),
    show(term.manifestation, (code) => `[${code}]`),
    ...columns.map((column, index) => show(term.cells?.[index], (code) => `| ${column} ${code}`)),
    term.see && `see ${term.see}`,
    term.seeAlso && `see also ${term.seeAlso}`,
  ]
  return { text: parts.filter(Boolean).join(' '), found }
}

const BELONGS: Record<TermSource, (code: string) => boolean> = {
  index: (code) => !isExternalCause(code),
  drug: (code) => /^T(?:3[6-9]|[45]|6[0-5])/.test(code),
  neoplasm: (code) => /^(?:C|D[0-4])/.test(code),
  external: isExternalCause,
}

/** The codes of one index or table that are nearest to some words. */
export const nearestIn = (book: CodeBook, source: TermSource, words: string, limit: number): SearchResult[] =>
  searchCodes(book, words, 100)
    .filter(({ code }) => BELONGS[source](code))
    .slice(0, limit)
