import type { Note } from '../../shared/coding.ts'
import { runEngine } from '../engines/run-engine.ts'

export default (note: Note) => runEngine('offline', note)
