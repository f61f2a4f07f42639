import { z } from 'zod'
import type { ReleaseInfo, SearchResult } from '../book.ts'
import type { TitledCode } from '../case.ts'
import { codeSchema, dateSchema } from '../case-schema.ts'
import { request } from './request.ts'

export interface CodeFacts extends TitledCode {
  billable: boolean
  poaExempt: boolean
}

/** The discharge date picks the release. */
const dated = z.object({ date: dateSchema.optional() })

export const bookContract = {
  'book.release': request(dated).returns<ReleaseInfo>(),
  /** With no query, gives the billable codes under or beside the code in `around`. */
  'book.search': request(dated.extend({ query: z.string().max(500), around: codeSchema.optional() })).returns<
    SearchResult[]
  >(),
  'book.facts': request(dated.extend({ code: codeSchema })).returns<CodeFacts>(),
}
