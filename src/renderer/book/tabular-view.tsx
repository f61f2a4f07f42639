import { Fragment } from 'react'
import type { NoteKind } from '../../shared/book.ts'
import type { LinkedNote, TabularLine } from '../../shared/browse.ts'
import { Problem } from '../ui/form.tsx'
import { AddButton, BookCode, withDash } from './book-code.tsx'
import { PaymentLine } from './payment.tsx'
import { openPage } from './place.ts'
import { useBook } from './use-book.ts'

const NOTE_HEADINGS: Record<NoteKind, string> = {
  inclusionTerm: 'Applies to',
  includes: 'Includes',
  excludes1: 'Excludes1',
  excludes2: 'Excludes2',
  codeFirst: 'Code first',
  useAdditionalCode: 'Use additional',
  codeAlso: 'Code also',
  notes: 'Note',
  sevenChrNote: '7th character',
}

function PageLink({ id, children = id }: { id?: string; children?: string }) {
  return (
    <button type="button" className="link" onClick={() => openPage(id)}>
      {children}
    </button>
  )
}

function Lines({ lines }: { lines: TabularLine[] }) {
  return (
    <ul className="book-list">
      {lines.map(({ id, kind, title, billable }) => (
        <li key={id} data-row tabIndex={-1}>
          {kind === 'code' ? (
            <BookCode code={id} printed={billable ? id : withDash(id)} />
          ) : (
            <span className="heading-id">
              <PageLink id={id} />
            </span>
          )}
          <span className="spacer">{title}</span>
        </li>
      ))}
    </ul>
  )
}

function NoteText({ text, links }: LinkedNote) {
  return (
    <p>
      {links.map(({ start, end, code }, at) => (
        <Fragment key={start}>
          {text.slice(links[at - 1]?.end ?? 0, start)}
          <PageLink id={code}>{text.slice(start, end)}</PageLink>
        </Fragment>
      ))}
      {text.slice(links.at(-1)?.end ?? 0)}
    </p>
  )
}

function Notes({ notes }: { notes: LinkedNote[] }) {
  return (
    <dl className="tabular-notes">
      {[...Map.groupBy(notes, ({ kind, group }) => `${kind} ${group}`)].map(([key, lines]) => (
        <div key={key} className={lines[0]?.kind}>
          <dt>{lines[0] && NOTE_HEADINGS[lines[0].kind]}</dt>
          <dd>
            {[...lines.entries()].map(([position, note]) => (
              <NoteText key={position} {...note} />
            ))}
          </dd>
        </div>
      ))}
    </dl>
  )
}

export function Chapters() {
  const { value, problem } = useBook('book.chapters', {})
  return value ? <Lines lines={value} /> : <Problem>{problem}</Problem>
}

export function TabularView({ id }: { id: string }) {
  const { value: page, problem, stale } = useBook('book.tabular', { id })
  if (!page || stale) return <Problem>{!stale && problem}</Problem>
  const notesFrom = Map.groupBy(page.notes, ({ from }) => from)
  return (
    <article className="tabular">
      <nav aria-label="Place in the Tabular">
        <PageLink>Chapters</PageLink>
        {page.ancestors.map((ancestor) => (
          <Fragment key={ancestor.id}>
            {' › '}
            <PageLink id={ancestor.id} />
          </Fragment>
        ))}
      </nav>
      <div className="page-head">
        <h2 className="spacer">
          <code>{page.id}</code> {page.title}
        </h2>
        {page.kind === 'code' && <AddButton code={page.id} label={page.billable ? 'Add' : 'Complete and add'} />}
      </div>
      {page.billable && <PaymentLine code={page.id} />}
      <Notes notes={notesFrom.get(page.id) ?? []} />
      {!page.billable && page.seventhCharacters.length > 0 && (
        <details>
          <summary>7th characters</summary>
          {page.seventhCharacters.map(({ character, meaning }) => (
            <p key={character}>
              <code>{character}</code> {meaning}
            </p>
          ))}
        </details>
      )}
      <Lines lines={page.children} />
      {page.ancestors.toReversed().map(({ id, title }) => {
        const notes = notesFrom.get(id)
        return (
          notes && (
            <section key={id} aria-label={`Inherited from ${id}`}>
              <h3>
                Inherited from <PageLink id={id} /> {title}
              </h3>
              <Notes notes={notes} />
            </section>
          )
        )
      })}
    </article>
  )
}
