import type { CodeDecision, TitledCode, Work } from '../../shared/case.ts'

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
      <thead>
        <tr>
          <th>Role</th>
          <th>Code</th>
          <th>Title</th>
          {inpatient && <th>POA</th>}
        </tr>
      </thead>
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
