import { userInfo } from 'node:os'
import type { AuditEntry } from '../../shared/contract/cases.ts'
import type { Store } from './store.ts'

export const coderName = (): string => userInfo().username

export const logEvent = (store: Store, caseId: string, kind: AuditEntry['kind'], detail = ''): void =>
  store.run('INSERT INTO audit VALUES (?, ?, ?, ?, ?)', caseId, new Date().toISOString(), coderName(), kind, detail)

/** Oldest first. */
export const auditLog = (store: Store, caseId: string): AuditEntry[] =>
  store.all('SELECT at, coder, kind, detail FROM audit WHERE case_id = ? ORDER BY rowid', caseId)
