import { CircleAlert } from 'lucide-react'
import { type KeyboardEvent, useRef, useState } from 'react'
import type { Case } from '../../shared/case.ts'
import { billedRows } from '../../shared/case-rows.ts'
import { ATTESTATION, signOffBlockers } from '../../shared/case-sign-off.ts'
import { call } from '../api.ts'
import { announce } from '../shell/notices.tsx'
import { FormDialog } from '../ui/dialog.tsx'
import { CodeTable } from './code-table.tsx'
import { AccountField, DischargeField, PossibleDates } from './encounter-fields.tsx'
import { openCase, reloadCase, useOpenCase } from './open-case.ts'
import { requireSaved } from './saving.ts'

async function signAndMoveOn({ id, title }: Case): Promise<void> {
  await requireSaved()
  await call('cases.sign', { id, attested: true })
  announce(`Signed ${title}.`)
  const next = await call('cases.nextToCode', { id })
  await (next ? openCase(next) : reloadCase(id))
}

export function SignOffDialog() {
  const { current, findings } = useOpenCase()
  const [attested, setAttested] = useState(false)
  const attestation = useRef<HTMLInputElement>(null)
  function moveOnToAttest(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return
    event.preventDefault()
    attestation.current?.focus()
  }
  if (!current) return null
  const { encounter, admitting, reasonsForVisit } = current.work
  const blockers = signOffBlockers(current, findings)
  const detailsGiven = encounter.accountNumber && encounter.dischargeDate
  return (
    <FormDialog
      title={`Sign off ${current.title}`}
      submitLabel="Sign"
      disabled={!attested || blockers.length > 0}
      onSubmit={() => signAndMoveOn(current)}
    >
      <fieldset className="field-row" aria-label="Encounter" onKeyDown={moveOnToAttest}>
        <AccountField encounter={encounter} />
        <DischargeField encounter={encounter} />
      </fieldset>
      <PossibleDates current={current} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and must do so from the keyboard */}
      <div className="codes-to-sign" tabIndex={0}>
        <CodeTable {...{ encounter, admitting, reasonsForVisit }} codes={billedRows(current)} />
      </div>
      {blockers.length > 0 && (
        <div className="callout warning" role="status">
          <CircleAlert />
          <div>
            <strong>Before you can sign</strong>
            <ul className="bullets">
              {[...new Set(blockers)].map((blocker) => (
                <li key={blocker}>{blocker}</li>
              ))}
            </ul>
          </div>
        </div>
      )}
      <label className="check boxed">
        <input
          ref={attestation}
          type="checkbox"
          data-autofocus={detailsGiven || undefined}
          checked={attested}
          onChange={(event) => setAttested(event.target.checked)}
        />
        {ATTESTATION}
      </label>
    </FormDialog>
  )
}
