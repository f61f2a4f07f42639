import type { SignedCase } from '../../shared/case.ts'
import { isSigned } from '../../shared/case-rows.ts'
import { Failure } from '../../shared/failure.ts'
import { logEvent } from './audit.ts'
import { getCase, putCase } from './cases.ts'
import { signedVersions } from './sign-off.ts'
import type { Store } from './store.ts'
import { caseIdsWithStatus } from './worklist.ts'

/** The latest version of one case, or of every case that awaits export. */
export function casesToExport(store: Store, caseId?: string): SignedCase[] {
  if (caseId && !isSigned(getCase(store, caseId)))
    throw new Failure('Only a signed case can be exported. Sign it first.')
  return (caseId ? [caseId] : caseIdsWithStatus(store, 'signed')).flatMap((id) => signedVersions(store, id).slice(-1))
}

export function recordExport(store: Store, exported: SignedCase[], how: string): void {
  store.transaction(() => {
    for (const { caseId, version } of exported) {
      const stored = getCase(store, caseId)
      if (isSigned(stored) && stored.versions.length === version) putCase(store, { ...stored, status: 'exported' })
      logEvent(store, caseId, 'exported', `Version ${version}: ${how}`)
    }
  })
}
