import { z } from 'zod'
import { CASE_STATUSES, type Case, type CaseStatus, type SignedCase, type TitledCode } from '../case.ts'
import { caseRef, remarkSchema, workSchema } from '../case-schema.ts'
import type { EngineName, Finding } from '../coding.ts'
import { request } from './request.ts'

export interface CaseSummary extends Pick<Case, 'id' | 'title' | 'status'> {
  accountNumber: string
  dischargeDate: string
  principal: TitledCode | null
}

const worklistQuery = z.object({
  search: z.string().max(200),
  status: z.enum(CASE_STATUSES).optional(),
  sort: z.enum(['newest', 'oldest', 'discharged', 'account']),
  /** The last case of the page before. */
  after: z.uuid().optional(),
})
export type WorklistQuery = z.infer<typeof worklistQuery>

export interface WorklistPage {
  cases: CaseSummary[]
  more: boolean
  counts: Partial<Record<CaseStatus, number>>
}

export interface AuditEntry {
  at: string
  coder: string
  kind:
    | 'created'
    | 'viewed'
    | 'changed'
    | 'coded'
    | 'asked'
    | 'queried'
    | 'signed'
    | 'amended'
    | 'exported'
    | 'held'
    | 'hold-lifted'
    | 'deleted'
    | 'backed-up'
    | 'restored'
  detail: string
  /** It is the export of a version that a later one has replaced. */
  superseded: boolean
}

/** How the signed cases compare with what one engine had offered. */
export interface EngineSummary {
  /** Null for cases coded by hand. */
  engine: EngineName | null
  model: string | null
  cases: number
  seconds: number
  /** Of the codes that the engine would have billed. */
  accepted: number
  rejected: number
  /** Of the codes that it left for review. */
  reviewAccepted: number
  reviewRejected: number
  /** Billed codes that it had not offered. */
  added: number
}

export const casesContract = {
  'cases.list': request(worklistQuery).returns<WorklistPage>(),
  /** Logs a view, which `cases.get` does not: that one refreshes a case already on screen. */
  'cases.open': request(caseRef).returns<Case>(),
  'cases.get': request(caseRef).returns<Case>(),
  /** The unsigned case that arrived next, going round to the oldest. */
  'cases.nextToCode': request(caseRef).returns<string | null>(),
  'cases.saveWork': request(caseRef.extend({ work: workSchema, action: remarkSchema })).returns(),
  'cases.check': request(caseRef).returns<Finding[]>(),
  'cases.sign': request(caseRef.extend({ attested: z.literal(true) })).returns(),
  'cases.amend': request(caseRef.extend({ reason: remarkSchema.trim().min(1) })).returns(),
  'cases.history': request(caseRef).returns<{ versions: SignedCase[]; log: AuditEntry[] }>(),
  'cases.summary': request(z.object({ since: z.iso.datetime().optional() })).returns<EngineSummary[]>(),
}

export interface CaseEvents {
  'cases.changed': { id: string }
}
