import { type ComponentProps, type ReactNode, useId } from "react";

interface Labelled {
  label: ReactNode;
  hint?: ReactNode;
}

export function Input({ label, hint, className = "", ...props }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Field
      label={label}
      hint={hint}
      control={(ids) => <input className={`control ${className}`} {...ids} {...props} />}
    />
  );
}

export function TextArea({ label, hint, className = "", ...props }: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <Field
      label={label}
      hint={hint}
      control={(ids) => <textarea className={`control ${className}`} rows={3} {...ids} {...props} />}
    />
  );
}

export function Select({ label, hint, ...props }: Labelled & ComponentProps<"select">): ReactNode {
  return <Field label={label} hint={hint} control={(ids) => <select className="control" {...ids} {...props} />} />;
}

export function Checkbox({ label, ...props }: { label: ReactNode } & ComponentProps<"input">): ReactNode {
  return (
    <label className="flex gap-2">
      <input type="checkbox" {...props} />
      <span>{label}</span>
    </label>
  );
}

type Control = (ids: { id: string; "aria-describedby"?: string }) => ReactNode;

function Field({ label, hint, control }: Labelled & { control: Control }): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1.5">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {control({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs/4.5 text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
