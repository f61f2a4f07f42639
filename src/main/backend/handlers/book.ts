import type { SearchResult } from '../../../shared/book.ts'
import { formatCode, seventhOf } from '../../../shared/code.ts'
import type { bookContract } from '../../../shared/contract/book.ts'
import type { Handlers } from '../../../shared/contract/request.ts'
import { Failure } from '../../../shared/failure.ts'
import { memoize } from '../../../shared/memo.ts'
import type { CodeBook } from '../../reference/code-book.ts'
import { bookFor } from '../../reference/releases.ts'
import { searchCodes } from '../../reference/search.ts'
import type { Context } from '../context.ts'

const MAX_NEIGHBOURS = 200

/** A header's billable codes, or the rest of a billable code's category with the same 7th character, nearest first. */
function codesAround(book: CodeBook, code: string): SearchResult[] {
  const entry = book.nearestEntry(formatCode(code))
  if (!entry) return []
  const sharedLength = (other: string) => [...entry.code, ''].findIndex((character, at) => other[at] !== character)
  const codes = entry.billable
    ? book
        .billableUnder(entry.code.slice(0, 3))
        .filter(
          (other) =>
            other.code !== entry.code &&
            (other.parent === entry.parent ||
              seventhOf(other.code) === seventhOf(entry.code) ||
              !seventhOf(entry.code)),
        )
        .sort((one, other) => sharedLength(other.code) - sharedLength(one.code))
    : book.billableUnder(entry.code)
  return codes.slice(0, MAX_NEIGHBOURS).map(({ code, title }) => ({ code, title, billable: true, why: '' }))
}

export function bookHandlers({ host }: Context): Handlers<typeof bookContract> {
  // If the engine process fails at it, the search builds the index itself.
  const indexBuilt = memoize((releaseId: string) => host.engine('prepareSearch', releaseId).catch(() => {}))
  return {
    'book.release': ({ date }) => bookFor(date).release,
    'book.search': async ({ date, query, around }) => {
      const book = bookFor(date)
      if (!query.trim()) return around ? codesAround(book, around) : []
      await indexBuilt(book.release.id)
      return searchCodes(book, query)
    },
    'book.facts': ({ date, code }) => {
      const book = bookFor(date)
      const entry = book.entry(formatCode(code))
      if (!entry) throw new Failure(`${code} is not a code in ${book.release.id}. Search for the condition instead.`)
      return { code: entry.code, title: entry.title, billable: entry.billable, poaExempt: book.isPoaExempt(entry.code) }
    },
  }
}
