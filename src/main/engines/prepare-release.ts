import { phraseBookFor } from '../offline/phrases/phrase-book.ts'
import type { CodeBook } from '../reference/code-book.ts'
import { prepareSearch } from '../reference/search.ts'

/** Derives what the first search and the first note would otherwise each wait some seconds for. */
export function prepareRelease(book: CodeBook): void {
  prepareSearch(book)
  phraseBookFor(book)
}
