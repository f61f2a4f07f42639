import type { ImportReport } from '../../shared/contract/intake.ts'
import { Dialog } from '../ui/dialog.tsx'
import { count } from '../ui/format.ts'
import { TableHead } from '../ui/table-head.tsx'

const MAX_LISTED = 500

export function ImportReportDialog({ imported, refused }: ImportReport) {
  return (
    <Dialog title={`Imported ${count(imported, 'case')}; ${refused.length.toLocaleString()} could not be read`}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and must do so from the keyboard */}
      <div className="dialog-scroll" tabIndex={0}>
        <table>
          <TableHead names={['File or row', 'Problem']} />
          <tbody>
            {[...refused.slice(0, MAX_LISTED).entries()].map(([position, { name, problem }]) => (
              <tr key={position}>
                <td>{name}</td>
                <td>{problem}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {refused.length > MAX_LISTED && <p className="empty">The first {MAX_LISTED} are listed.</p>}
      </div>
    </Dialog>
  )
}
