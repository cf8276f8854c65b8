// Labelled fields that edit a view's work, and show a failure that is about them.
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Failure } from "../library/failure";
import type { Work } from "../shell/work";
import { FailureMessage } from "./message";

export interface Form<V> {
  work: Pick<Work<V>, "values" | "set">;
  /** It shows beside the field whose `name` is its `field`. */
  failure?: Failure;
}

type KeysOf<V, Value> = { [Key in keyof V & string]: V[Key] extends Value ? Key : never }[keyof V &
  string];

interface FieldProps<V, Value> {
  form: Form<V>;
  name: KeysOf<V, Value>;
  label: string;
  hint?: ComponentChildren;
}

function setter<V>({ work }: Form<V>, name: string): (value: unknown) => void {
  return (value) => work.set({ [name]: value } as Partial<V>);
}

interface ControlProps {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby": string;
}

function Labelled<V, Value>(
  props: FieldProps<V, Value> & { control: (props: ControlProps) => JSX.Element },
): JSX.Element {
  const { form, name, label, hint, control } = props;
  const id = useId();
  const failure = form.failure?.field === name ? form.failure : undefined;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control({ id, "aria-invalid": Boolean(failure), "aria-describedby": `${id}-about` })}
      <div id={`${id}-about`}>
        <FailureMessage failure={failure} />
        {hint && <p class="hint">{hint}</p>}
      </div>
    </div>
  );
}

interface TextProps<V> extends FieldProps<V, string> {
  placeholder?: string;
  /** Makes it a box of several lines. */
  rows?: number;
  wraps?: boolean;
  inputMode?: "numeric" | "decimal";
}

export function TextField<V>(props: TextProps<V>): JSX.Element {
  const { form, name, placeholder, rows, wraps, inputMode } = props;
  const shared = {
    value: form.work.values[name] as string,
    onInput: (event: { currentTarget: { value: string } }) =>
      setter(form, name)(event.currentTarget.value),
    placeholder,
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
    autoCorrect: "off",
  } as const;
  const control = (own: ControlProps): JSX.Element =>
    rows ? (
      <textarea {...own} {...shared} rows={rows} wrap={wraps ? "soft" : "off"} />
    ) : (
      <input {...own} {...shared} type="text" inputMode={inputMode} />
    );
  return <Labelled {...props} control={control} />;
}

interface ChoiceProps<V> extends FieldProps<V, string> {
  /** Each value, and what it is called. */
  options: Record<string, string>;
}

export function SelectField<V>(props: ChoiceProps<V>): JSX.Element {
  const { form, name, options } = props;
  const control = (own: ControlProps): JSX.Element => (
    <select
      {...own}
      value={form.work.values[name] as string}
      onChange={(event) => setter(form, name)(event.currentTarget.value)}
    >
      {Object.entries(options).map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>
  );
  return <Labelled {...props} control={control} />;
}

export function CheckField<V>({ form, name, label }: FieldProps<V, boolean>): JSX.Element {
  return (
    <div>
      <label class="check">
        <input
          type="checkbox"
          checked={form.work.values[name] as boolean}
          onChange={(event) => setter(form, name)(event.currentTarget.checked)}
        />
        {label}
      </label>
      {form.failure?.field === name && <FailureMessage failure={form.failure} />}
    </div>
  );
}

interface SegmentsProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

/** A few choices side by side, such as a mode or a tool. */
export function Segments<Value extends string>({
  label,
  options,
  value,
  onChange,
}: SegmentsProps<Value>): JSX.Element {
  const group = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {(Object.entries(options) as [Value, string][]).map(([option, title]) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>{title}</span>
        </label>
      ))}
    </div>
  );
}
