import type { Case, CaseDocument, Override, Passage } from './case.ts'
import { isOpen } from './case-queries.ts'
import { type CodeRow, codeRows } from './case-rows.ts'
import type { Finding } from './coding.ts'

export const ATTESTATION = 'I have reviewed the record, and its documentation supports these codes.'

/**
 * What guideline I.B.14 lets a clinician other than the provider establish with a code of its own: BMI, coma scale,
 * NIH stroke scale, social determinants, blood alcohol level and underimmunization. Its other items only refine a
 * diagnosis, which the provider must still document.
 */
export const isOpenToClinicians = (code: string): boolean =>
  /^(Z68|R40\.2[1-4]|R29\.7|Z5[5-9]|Z6[0-5]|Y90|Z28\.3)/.test(code)

export const isSupported = (code: string, evidence: Passage[], documents: CaseDocument[]): boolean =>
  evidence.some(
    ({ documentId }) =>
      isOpenToClinicians(code) || documents.find(({ id }) => id === documentId)?.authorRole === 'provider',
  )

export const needsSource = ({ code, evidence, decision }: CodeRow, documents: CaseDocument[]): boolean =>
  !isSupported(code, evidence, documents) && !decision?.source?.trim()

type FindingKey = Pick<Finding, 'rule' | 'codes'>

export const sameFinding = (one: FindingKey, other: FindingKey): boolean =>
  one.rule === other.rule && one.codes.toSorted().join() === other.codes.toSorted().join()

export const overrideOf = ({ work }: Case, finding: Finding): Override | undefined =>
  work.overrides.find((override) => sameFinding(override, finding) && override.reason.trim())

const listed = (rows: CodeRow[]): string => rows.map(({ code }) => code).join(', ')

/** What still stands between a case and its signature, each as the next step. */
export function signOffBlockers(unsigned: Case, findings: Finding[]): string[] {
  const { accountNumber, admitDate, dischargeDate, setting } = unsigned.work.encounter
  const rows = codeRows(unsigned)
  const pending = rows.filter((row) => row.pending)
  const included = rows.filter((row) => row.group === 'include' && !row.pending)
  const unsupported = included.filter((row) => needsSource(row, unsigned.documents))
  const inpatient = setting === 'inpatient'
  const admittedLate = inpatient && admitDate && dischargeDate && admitDate > dischargeDate
  return [
    pending.length > 0 && `Include or exclude ${listed(pending)}.`,
    pending.length + included.length === 0 && 'Include at least one code.',
    !accountNumber?.trim() && 'Enter the account number.',
    !dischargeDate && `Enter the ${inpatient ? 'discharge date' : 'date of service'}.`,
    admittedLate && 'Correct the dates: admission is after discharge.',
    unsupported.length > 0 && `Give a provider's words or a stated source for ${listed(unsupported)}.`,
    unsigned.queries.some(isOpen) && 'Close the open physician query.',
    ...findings.map((finding) =>
      finding.severity === 'error'
        ? finding.message
        : finding.severity === 'warning' &&
          !overrideOf(unsigned, finding) &&
          `Fix the warning on ${finding.codes.join(', ') || 'this case'}, or give a reason to keep it.`,
    ),
  ].filter((blocker) => typeof blocker === 'string')
}
