import type { SignedCase, SignedCode, TitledCode } from '../../shared/case.ts'
import { isExternalCause } from '../../shared/code.ts'

export type Role = 'principal' | 'secondary' | 'external cause' | 'admitting' | 'reason for visit'

export interface Diagnosis extends TitledCode, Partial<Omit<SignedCode, keyof TitledCode>> {
  role: Role
  /** The place among the billed codes, from 1. Admitting diagnoses and reasons for visit have none. */
  rank?: number
}

export const isInpatient = ({ encounter }: SignedCase): boolean => encounter.setting === 'inpatient'

/** A case's billed codes in order, then the admitting diagnosis or reasons for visit that its setting allows. */
export function diagnosesOf(signed: SignedCase): Diagnosis[] {
  const billed = signed.codes.map(
    (code, index): Diagnosis => ({
      ...code,
      role: index === 0 ? 'principal' : isExternalCause(code.code) ? 'external cause' : 'secondary',
      rank: index + 1,
      poa: isInpatient(signed) ? code.poa : null,
    }),
  )
  if (isInpatient(signed)) return signed.admitting ? [...billed, { ...signed.admitting, role: 'admitting' }] : billed
  return [...billed, ...signed.reasonsForVisit.map((code): Diagnosis => ({ ...code, role: 'reason for visit' }))]
}

export const roleLabel = (signed: SignedCase, role: Role): string =>
  role === 'principal' && !isInpatient(signed) ? 'first-listed' : role

export const withRole = (signed: SignedCase, role: Role): Diagnosis[] =>
  diagnosesOf(signed).filter((diagnosis) => diagnosis.role === role)
