/**
 * A case keeps what engines suggested (`runs`) apart from what the coder decided (`work`), so that no run can
 * overwrite a decision. Times are ISO 8601 in UTC, and dates are YYYY-MM-DD.
 */
import type { ReleaseInfo } from './book.ts'
import type { CodingResult, Decision, Encounter, Evidence, Finding, Poa, ProposedCode, Step } from './coding.ts'

export const CASE_STATUSES = ['new', 'in-progress', 'on-query', 'signed', 'exported'] as const
export type CaseStatus = (typeof CASE_STATUSES)[number]

export const DOCUMENT_TYPES = [
  'Discharge summary',
  'History and physical',
  'Operative note',
  'Progress note',
  'Consultation',
  'Emergency note',
  'Visit note',
  'Addendum',
  'Query response',
  'Other',
] as const
export type DocumentType = (typeof DOCUMENT_TYPES)[number]

/** Only a provider's text supports a diagnosis, apart from the items that guideline I.B.14 allows other clinicians. */
export const AUTHOR_ROLES = ['provider', 'clinician'] as const
export type AuthorRole = (typeof AUTHOR_ROLES)[number]

export const MAX_REASONS_FOR_VISIT = 3

export interface CaseDocument {
  id: string
  type: DocumentType
  authorRole: AuthorRole
  date?: string
  text: string
}

export interface CaseEncounter extends Encounter {
  accountNumber?: string
  admitDate?: string
  /** An outpatient seen in the emergency department. */
  emergency?: boolean
}

/** Its offsets are in the text of one document. */
export interface Passage extends Evidence {
  documentId: string
}

export interface TitledCode {
  code: string
  title: string
}

/** The coder's answer for one code. */
export interface CodeDecision extends TitledCode {
  decision: Exclude<Decision, 'review'>
  /** Null for outpatients, and until the coder sets it. */
  poa: Poa | null
  evidence: Passage[]
  /** Where the record supports a code that has no evidence in the case's documents. */
  source?: string
  /** The coder's own words on why. */
  reason?: string
}

/** A warning that the coder signed through. */
export interface Override extends Pick<Finding, 'rule' | 'codes' | 'message'> {
  reason: string
}

/** Everything that the coder edits. Undo and redo step through values of this type. */
export interface Work {
  encounter: CaseEncounter
  decisions: CodeDecision[]
  /** The coder's own sequence, principal first. Codes that it does not name follow in the engine's order. */
  order: string[]
  /** Inpatients only. It need not be one of the final diagnoses. */
  admitting: TitledCode | null
  /** Outpatients only. */
  reasonsForVisit: TitledCode[]
  overrides: Override[]
}

export type Suggestion = Omit<ProposedCode, 'evidence'> & { evidence: Passage[] }

export interface Run extends Omit<CodingResult, 'codes' | 'mentions' | 'findings'> {
  id: string
  at: string
  codes: Suggestion[]
  mentions: (NonNullable<CodingResult['mentions']>[number] & { documentId: string })[]
  trajectory: Step[]
}

export interface PhysicianQuery {
  id: string
  /** The codes whose detail or POA flag is in question. */
  codes: string[]
  question: string
  indicators: Passage[]
  choices: string[]
  openedAt: string
  openedBy: string
  answer?: string
  /** The provider who answered. */
  answeredBy?: string
  /** Absent while the query is open, which blocks sign-off. */
  closedAt?: string
}

/** A line of a case's history of signed versions. */
export type VersionSummary = Pick<SignedCase, 'version' | 'amendmentReason' | 'superseded'> &
  Pick<SignOff, 'coder' | 'signedAt'>

export interface Case {
  id: string
  title: string
  status: CaseStatus
  createdAt: string
  documents: CaseDocument[]
  work: Work
  /** Oldest first. */
  runs: Run[]
  queries: PhysicianQuery[]
  /** The days that the note's discharge date can mean, where its spelling leaves that open. */
  possibleDates?: string[]
  /** Oldest first. */
  versions: VersionSummary[]
  /** Why a signed case was reopened. It passes to the next signed version. */
  amendmentReason?: string
}

/** A decision as signed, beside what the engine had suggested. */
export interface SignedCode extends CodeDecision {
  /** Null when the coder added the code. */
  suggested: Pick<Suggestion, 'decision' | 'confidence' | 'reason'> | null
}

interface SignOff {
  /** The system account. */
  coder: string
  signedAt: string
  attestation: string
  release: ReleaseInfo
  /** The run whose suggestions were reviewed; null when the case was coded by hand. */
  run: Pick<Run, 'engine' | 'model' | 'status' | 'trajectory'> | null
  /** The SHA-256 of each document's text, in hex, by document id. */
  documentHashes: Record<string, string>
}

/** One signed version of a case: it never changes, and it is all that an export reads. */
export interface SignedCase {
  caseId: string
  title: string
  /** Counts from 1. */
  version: number
  /** Why this version replaced the one before. */
  amendmentReason?: string
  /** A later version has been signed. */
  superseded: boolean
  encounter: CaseEncounter & { accountNumber: string; dischargeDate: string }
  documents: CaseDocument[]
  /** The billed codes in order: the first is the principal, or an outpatient's first-listed, diagnosis. */
  codes: SignedCode[]
  excluded: SignedCode[]
  admitting: TitledCode | null
  reasonsForVisit: TitledCode[]
  overrides: Override[]
  queries: PhysicianQuery[]
  signOff: SignOff
}
