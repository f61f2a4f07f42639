import type { AuditEntry } from '../../shared/contract/cases.ts'
import { formatTime, sentenceCase } from '../ui/format.ts'
import { TableHead } from '../ui/table-head.tsx'

type Entry = Pick<AuditEntry, 'at' | 'coder' | 'kind' | 'detail'> & { superseded?: boolean }

export function LogTable({ entries, label }: { entries: Entry[]; label?: string }) {
  return (
    <table aria-label={label}>
      <TableHead names={['When', 'Who', 'Event', 'Detail']} />
      <tbody>
        {[...entries.entries()].map(([position, { at, coder, kind, detail, superseded }]) => (
          <tr key={position}>
            <td className="muted fit">{formatTime(at)}</td>
            <td className="fit">{coder}</td>
            <td className="fit">{sentenceCase(kind)}</td>
            <td>
              {superseded && <span className="badge warning">Superseded</span>} {detail}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
