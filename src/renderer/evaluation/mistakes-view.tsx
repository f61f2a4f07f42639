import { useState } from 'react'
import type { Mistake, Report } from '../../shared/evaluation/report.ts'
import { mistakeListsOf } from '../../shared/evaluation/sections.ts'
import { Field, Select } from '../ui/form.tsx'
import { count } from '../ui/format.ts'
import { AttemptView } from './attempt-view.tsx'

const asOptions = (names: string[]) => Object.fromEntries(names.map((name) => [name, name]))

export function MistakesView({ id, report: { arms } }: { id: string; report: Report }) {
  const [armName, setArmName] = useState(arms[0]?.name ?? '')
  const [chosen, setChosen] = useState<{ mistake: Mistake; noteId: string }>()
  const lists = arms.filter(({ name }) => name === armName).flatMap(mistakeListsOf)

  function chooseArm(name: string): void {
    setArmName(name)
    setChosen(undefined)
  }

  return (
    <div className="evaluation-mistakes">
      <div className="mistake-lists">
        {arms.length > 1 && (
          <Field label="Engine">
            <Select value={armName} options={asOptions(arms.map(({ name }) => name))} onChange={chooseArm} />
          </Field>
        )}
        {lists.map(({ title, mistakes }) => (
          <section key={title} aria-label={title}>
            <h3 className="eyebrow">{title}</h3>
            {mistakes.map((mistake) => (
              <button
                key={mistake.code}
                type="button"
                className="quiet"
                title={mistake.title}
                aria-current={mistake === chosen?.mistake}
                onClick={() => setChosen({ mistake, noteId: mistake.noteIds[0] ?? '' })}
              >
                <code>{mistake.code}</code>
                <span className="spacer clip">{mistake.title}</span>
                <small>{mistake.noteIds.length}</small>
              </button>
            ))}
          </section>
        ))}
      </div>
      {chosen ? (
        <div className="pane">
          <div className="pane-bar">
            <code>{chosen.mistake.code}</code>
            <span className="spacer clip">{chosen.mistake.title}</span>
            <small>{`In ${count(chosen.mistake.noteIds.length, 'note')}`}</small>
            <Select
              aria-label="Note"
              value={chosen.noteId}
              options={asOptions(chosen.mistake.noteIds)}
              onChange={(noteId) => setChosen({ ...chosen, noteId })}
            />
          </div>
          <AttemptView
            key={`${chosen.mistake.code} ${chosen.noteId}`}
            id={id}
            arm={armName}
            noteId={chosen.noteId}
            code={chosen.mistake.code}
          />
        </div>
      ) : (
        <p className="empty">
          {lists.length
            ? "Choose a code to read its note and the engine's steps."
            : 'No code was missed or over-coded.'}
        </p>
      )}
    </div>
  )
}
