import { Field, Input, Select } from "@fluentui/react-components";

export type Choices<T extends string> = readonly (readonly [value: T, label: string])[];

interface FieldProps<T> {
  label: string;
  hint?: string;
  value: T;
  onChange(value: T): void;
}

/** A value that is not among the choices, as from an options table edited on its sheet, is shown as it is. */
export function SelectField<T extends string>({
  label,
  hint,
  value,
  onChange,
  choices,
  inline,
}: FieldProps<T> & { choices: Choices<T>; inline?: boolean }) {
  const all = choices.some(([choice]) => choice === value) ? choices : [...choices, [value, value]];
  return (
    <Field label={label} hint={hint} size="small" className={inline ? "inline-field" : undefined}>
      <Select value={value} onChange={(_, data) => onChange(data.value as T)}>
        {all.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </Select>
    </Field>
  );
}

export function TextField({ label, hint, value, onChange, type }: FieldProps<string> & { type?: "number" }) {
  return (
    <Field label={label} hint={hint} size="small">
      <Input type={type} step={type && "any"} value={value} onChange={(_, data) => onChange(data.value)} />
    </Field>
  );
}
