import type { z } from 'zod'

/** One thing that the window can ask for. `output` exists only as a type. */
export interface Request<Input extends z.ZodType = z.ZodType, Output = unknown> {
  input: Input
  output?: [Output]
}

export const request = <Input extends z.ZodType>(input: Input) => ({
  returns: <Output = void>(): Request<Input, Output> => ({ input }),
})

export type OutputOf<Declared> = Declared extends Request<z.ZodType, infer Output> ? Output : never

/** The functions that answer a feature's requests. They get their input already validated. */
export type Handlers<Feature extends Record<string, Request>> = {
  [Name in keyof Feature]: (
    input: z.output<Feature[Name]['input']>,
  ) => OutputOf<Feature[Name]> | Promise<OutputOf<Feature[Name]>>
}
