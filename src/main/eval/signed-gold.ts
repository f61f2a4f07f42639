import type { SignedCase } from '../../shared/case.ts'
import type { GoldNote } from '../../shared/evaluation/study.ts'
import { joinDocuments } from '../cases/case-note.ts'
import type { Store } from '../cases/store.ts'

// A case that is being amended is left out: its coder has said that the signed codes are wrong.
const STANDING_VERSIONS = `
  SELECT versions.body FROM cases JOIN versions ON case_id = cases.id
  WHERE status IN ('signed', 'exported') AND version = (SELECT max(version) FROM versions WHERE case_id = cases.id)
  ORDER BY number`

function asGold({ caseId, documents, encounter, codes }: SignedCase): GoldNote {
  const { setting, sex, age, dischargeDate } = encounter
  return {
    // Not the title or the account number, because ids are printed in reports.
    id: caseId,
    note: { text: joinDocuments(documents).text, setting, sex, age, dischargeDate },
    principal: codes[0]?.code,
    codes: codes.map(({ code, poa, evidence }) => ({
      code,
      poa: poa ?? undefined,
      evidence: evidence.map(({ text }) => text),
    })),
    optional: [],
  }
}

/** The newest signed cases, up to `limit`. */
export const signedGold = (store: Store, limit: number): GoldNote[] =>
  store.bodies<SignedCase>(`${STANDING_VERSIONS} DESC LIMIT ?`, limit).map(asGold)
