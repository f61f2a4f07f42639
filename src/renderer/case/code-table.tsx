import type { CodeDecision, TitledCode, Work } from '../../shared/case.ts'
import { TableHead } from '../ui/table-head.tsx'

interface CodeTableProps extends Pick<Work, 'encounter' | 'admitting' | 'reasonsForVisit'> {
  codes: Pick<CodeDecision, 'code' | 'title' | 'poa'>[]
}

/** A code set as it is billed. */
export function CodeTable({ encounter, codes, admitting, reasonsForVisit }: CodeTableProps) {
  const inpatient = encounter.setting === 'inpatient'
  const line = (role: string, { code, title }: TitledCode, poa?: string | null) => (
    <tr key={`${role} ${code}`}>
      <td className="muted fit">{role}</td>
      <td className="fit">
        <code>{code}</code>
      </td>
      <td>{title}</td>
      {inpatient && <td className="fit">{poa === 'exempt' ? 'Exempt' : poa}</td>}
    </tr>
  )
  return (
    <table>
      <TableHead names={['Role', 'Code', 'Title', ...(inpatient ? ['POA'] : [])]} />
      <tbody>
        {codes.map((row, index) =>
          line(index ? `${index + 1}` : inpatient ? 'Principal' : 'First-listed', row, row.poa),
        )}
        {inpatient
          ? line('Admitting', admitting ?? { code: '', title: 'Not set' })
          : reasonsForVisit.map((reason) => line('Reason for visit', reason))}
      </tbody>
    </table>
  )
}
