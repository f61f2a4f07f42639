import { X } from 'lucide-react'
import { type Case, MAX_REASONS_FOR_VISIT } from '../../shared/case.ts'
import { isSigned } from '../../shared/case-rows.ts'
import { CommandButton } from '../commands/command-button.tsx'
import { setAdmitting, toggleReasonForVisit } from './actions.tsx'
import { codeCommands } from './commands.tsx'

/** Why the patient came: an inpatient's admitting diagnosis, or an outpatient's reasons for visit. */
export function PresentingCodes({ current }: { current: Case }) {
  const { encounter, admitting, reasonsForVisit } = current.work
  const inpatient = encounter.setting === 'inpatient'
  const codes = inpatient ? [admitting ?? []].flat() : reasonsForVisit
  const editable = !isSigned(current)
  const label = inpatient ? 'Admitting' : 'Reason for visit'
  return (
    <section className="presenting" aria-label={label}>
      <h2 className="eyebrow">{label}</h2>
      {codes.map((titled) => (
        <span key={titled.code} className="chip" title={titled.title}>
          <code>{titled.code}</code>
          <span className="clip">{titled.title}</span>
          {editable && (
            <button
              type="button"
              className="icon"
              aria-label={`Remove ${titled.code}`}
              onClick={() => (inpatient ? setAdmitting(null) : toggleReasonForVisit(titled))}
            >
              <X />
            </button>
          )}
        </span>
      ))}
      {!codes.length && <span className="muted">Not set</span>}
      {editable && codes.length < (inpatient ? 1 : MAX_REASONS_FOR_VISIT) && (
        <CommandButton command={codeCommands.searchPresenting} className="quiet" label="Choose" />
      )}
    </section>
  )
}
