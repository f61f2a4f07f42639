import type { PartEdition, ReleaseInfo } from '../../shared/book.ts'
import { useBook, useReleases } from '../book/use-book.ts'
import { Working } from '../ui/callouts.tsx'
import { Problem } from '../ui/form.tsx'
import { count, formatDate } from '../ui/format.ts'
import { TableHead } from '../ui/table-head.tsx'
import { useRequest } from '../ui/use-request.ts'
import { AddRelease } from './add-release.tsx'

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

function Release({ release, inUse }: { release: ReleaseInfo; inUse: boolean }) {
  return (
    <details className="release card" open={inUse}>
      <summary>
        <strong>ICD-10-CM {release.id}</strong> {inUse && <span className="badge accent">In use</span>}{' '}
        <small>
          {formatDate(release.from)} to {formatDate(release.to)} · {count(release.billableCodes, 'billable code')}
        </small>
      </summary>
      <table>
        <TableHead names={['Part', 'Edition', 'State']} />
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
    </details>
  )
}

function Installed() {
  const { value: checked, problem } = useRequest('releases.check')
  const { value: inUse } = useBook('book.release', {})
  if (!checked) return problem ? <Problem>{problem}</Problem> : <Working>Checking the installed releases…</Working>
  const { sound, damaged } = checked
  if (!sound.length && !damaged.length)
    return (
      <Problem>No release is installed, so nothing can be coded. Download one, or import the official files.</Problem>
    )
  return (
    <>
      {damaged.map(({ id, problem }) => (
        <Problem key={id}>
          <strong>{id} cannot be used.</strong> {problem}
        </Problem>
      ))}
      {sound.map((release) => (
        <Release key={release.id} release={release} inUse={release.id === inUse?.id} />
      ))}
      <small>
        The discharge date picks the release. A borrowed part comes from an older one, and each signed case records the
        editions that it used.
      </small>
    </>
  )
}

export function ReleaseSection() {
  const { revision } = useReleases()
  return (
    <>
      <AddRelease />
      <Installed key={revision} />
    </>
  )
}
