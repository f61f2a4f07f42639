import type { SignedCase } from '../../shared/case.ts'
import { isSigned } from '../../shared/case-rows.ts'
import { Failure } from '../../shared/failure.ts'
import { logEvent } from './audit.ts'
import { getCase, putCase } from './cases.ts'
import { signedVersions } from './sign-off.ts'
import type { Store } from './store.ts'
import { caseIdsWithStatus } from './worklist.ts'

function versionToExport(store: Store, id: string, version?: number): SignedCase {
  const stored = getCase(store, id)
  const signed = signedVersions(store, id)[(version ?? stored.versions.length) - 1]
  // The last version of a case that is being amended is known to be wrong, though nothing has replaced it yet.
  if (!signed || !(signed.superseded || isSigned(stored)))
    throw new Failure(`Only a signed case can be exported. Sign ${stored.title} first.`)
  return signed
}

/** With no ids, every case that awaits export. */
export const casesToExport = (store: Store, ids?: string[], version?: number): SignedCase[] =>
  (ids ?? caseIdsWithStatus(store, 'signed')).map((id) => versionToExport(store, id, version))

export function recordExport(store: Store, exported: SignedCase[], how: string): void {
  store.transaction(() => {
    for (const { caseId, version } of exported) {
      const stored = getCase(store, caseId)
      if (isSigned(stored) && stored.versions.length === version) putCase(store, { ...stored, status: 'exported' })
      logEvent(store, caseId, 'exported', `Version ${version}: ${how}`, version)
    }
  })
}
