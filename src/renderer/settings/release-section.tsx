import type { PartEdition, ReleaseInfo } from '../../shared/book.ts'
import { useOpenCase } from '../case/open-case.ts'
import { Problem } from '../ui/form.tsx'
import { count, formatDate } from '../ui/format.ts'
import { useRequest } from '../ui/use-request.ts'

/** Parts are listed with the most important first, so that a missing Index is named. */
function named([first, ...rest]: PartEdition[]): string {
  if (!first) return ''
  return rest.length ? `${first.label} and ${count(rest.length, 'other part')}` : first.label
}

/** Empty for a whole release. */
export function gapsIn({ parts }: ReleaseInfo): string {
  const missing = named(parts.filter(({ edition }) => edition === null))
  const borrowed = named(parts.filter((part) => part.borrowed))
  return [missing && `${missing} missing`, borrowed && `${borrowed} borrowed`].filter(Boolean).join(', ')
}

function PartState({ edition, borrowed }: PartEdition) {
  if (edition === null) return <span className="badge error">Missing</span>
  return borrowed ? <span className="badge warning">Borrowed</span> : <span className="badge good">Current</span>
}

export function ReleaseSection() {
  const date = useOpenCase(({ current }) => current?.work.encounter.dischargeDate)
  const { value: release, problem } = useRequest('book.release', { date })
  if (!release) return <Problem>{problem}</Problem>
  return (
    <>
      <p>
        <strong>ICD-10-CM {release.id}</strong> has {count(release.billableCodes, 'billable code')}, for discharges from{' '}
        {formatDate(release.from)} to {formatDate(release.to)}.
      </p>
      <table>
        <thead>
          <tr>
            <th>Part</th>
            <th>Edition</th>
            <th>State</th>
          </tr>
        </thead>
        <tbody>
          {release.parts.map((part) => (
            <tr key={part.name}>
              <td>{part.label}</td>
              <td>{part.edition}</td>
              <td>
                <PartState {...part} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <small>A borrowed part comes from an older release. Each signed case records the editions that it used.</small>
    </>
  )
}
