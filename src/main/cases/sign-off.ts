import { hash } from 'node:crypto'
import type { Case, SignedCase, SignedCode, TitledCode } from '../../shared/case.ts'
import { asDecision, billedRows, type CodeRow, codeRows, isSigned, standingRuns } from '../../shared/case-rows.ts'
import { ATTESTATION, overrideOf, signOffBlockers } from '../../shared/case-sign-off.ts'
import type { Finding } from '../../shared/coding.ts'
import { Failure } from '../../shared/failure.ts'
import { bookFor } from '../reference/releases.ts'
import { checkCodes } from '../rules/check-codes.ts'
import { coderName, logEvent } from './audit.ts'
import { getCase, getUnsignedCase, putCase } from './cases.ts'
import { recordOutcome } from './outcomes.ts'
import type { Store } from './store.ts'

/** A setting's own fields. The other setting's stay in the work, in case the coder switches back. */
function presentingCodes({ work }: Case): Pick<SignedCase, 'admitting' | 'reasonsForVisit'> {
  return work.encounter.setting === 'inpatient'
    ? { admitting: work.admitting, reasonsForVisit: [] }
    : { admitting: null, reasonsForVisit: work.reasonsForVisit }
}

/** The findings on the codes that would be billed if every suggestion still pending were accepted. */
export function checkCase(checked: Case): Finding[] {
  const { encounter } = checked.work
  const book = bookFor(encounter.dischargeDate)
  const billed = billedRows(checked)
  const { admitting, reasonsForVisit } = presentingCodes(checked)
  const unbillable = (admitting ? [admitting] : reasonsForVisit)
    .filter(({ code }) => !book.entry(code)?.billable)
    .map(
      ({ code }): Finding => ({
        rule: 'not-billable',
        severity: 'error',
        codes: [code],
        message: `${code} is not billable in ${book.release.id}. Choose another ${admitting ? 'admitting diagnosis' : 'reason for visit'}.`,
      }),
    )
  const poa = Object.fromEntries(billed.map((row) => [row.code, row.poa]))
  // A code's flag is not yet missing while the code itself awaits an answer.
  const isEarly = ({ rule, codes }: Finding) =>
    rule === 'poa-missing' && billed.some(({ code, pending }) => pending && codes.includes(code))
  const findings = checkCodes(book, { ...encounter, codes: billed.map(({ code }) => code), poa })
  return [...unbillable, ...findings.filter((finding) => !isEarly(finding))]
}

function toSignedCase(unsigned: Case): SignedCase {
  const findings = checkCase(unsigned)
  const blockers = signOffBlockers(unsigned, findings)
  const { accountNumber, dischargeDate, setting } = unsigned.work.encounter
  if (blockers.length || !accountNumber || !dischargeDate)
    throw new Failure(`The case cannot be signed yet. ${blockers.join(' ')}`)

  const book = bookFor(dischargeDate)
  // The date, and so the release, may have changed since a code was chosen.
  const retitled = <Code extends TitledCode>(titled: Code): Code => ({
    ...titled,
    title: book.entry(titled.code)?.title ?? titled.title,
  })
  const signedCode = (row: CodeRow): SignedCode => ({
    ...retitled(asDecision(row)),
    ...(setting === 'inpatient' && book.isPoaExempt(row.code) && { poa: 'exempt' }),
    suggested: row.suggestion
      ? { decision: row.suggestion.decision, confidence: row.suggestion.confidence, reason: row.suggestion.reason }
      : null,
  })
  const codes = codeRows(unsigned).map(signedCode)
  const { admitting, reasonsForVisit } = presentingCodes(unsigned)
  const run = standingRuns(unsigned.runs).at(-1)
  return {
    caseId: unsigned.id,
    title: unsigned.title,
    version: unsigned.versions.length + 1,
    amendmentReason: unsigned.amendmentReason,
    superseded: false,
    encounter: { ...unsigned.work.encounter, accountNumber, dischargeDate },
    documents: unsigned.documents,
    codes: codes.filter(({ decision }) => decision === 'include'),
    excluded: codes.filter(({ decision }) => decision === 'exclude'),
    admitting: admitting && retitled(admitting),
    reasonsForVisit: reasonsForVisit.map(retitled),
    overrides: findings.flatMap((finding) => overrideOf(unsigned, finding) ?? []),
    queries: unsigned.queries,
    signOff: {
      coder: coderName(),
      signedAt: new Date().toISOString(),
      attestation: ATTESTATION,
      release: book.release,
      run: run ? { engine: run.engine, model: run.model, status: run.status, trajectory: run.trajectory } : null,
      documentHashes: Object.fromEntries(unsigned.documents.map(({ id, text }) => [id, hash('sha256', text)])),
    },
  }
}

export function signCase(store: Store, id: string): void {
  const unsigned = getUnsignedCase(store, id)
  const signed = toSignedCase(unsigned)
  store.transaction(() => {
    store.run('INSERT INTO versions VALUES (?, ?, ?)', id, signed.version, JSON.stringify(signed))
    putCase(store, { ...unsigned, status: 'signed', amendmentReason: undefined })
    logEvent(store, id, 'signed', `Version ${signed.version}: ${signed.codes.map(({ code }) => code).join(', ')}`)
    recordOutcome(store, unsigned, signed)
  })
}

export function amendCase(store: Store, id: string, reason: string): void {
  const signed = getCase(store, id)
  if (!isSigned(signed)) throw new Failure('Only a signed case can be amended. This one is still open to changes.')
  store.transaction(() => {
    putCase(store, { ...signed, status: 'in-progress', amendmentReason: reason })
    logEvent(store, id, 'amended', reason)
  })
}

/** Oldest first. */
export function signedVersions(store: Store, id: string): SignedCase[] {
  const versions = store.bodies<SignedCase>('SELECT body FROM versions WHERE case_id = ? ORDER BY version', id)
  return versions.map((signed) => ({ ...signed, superseded: signed.version < versions.length }))
}
