import type { ReactNode } from "react";
import { Input } from "@/app/_ui/field";

export function NameField({ typed }: { typed?: string }): ReactNode {
  return (
    <Input
      label="Name"
      name="name"
      autoComplete="name"
      defaultValue={typed}
      hint="Commits that you accept carry your name and address."
      required
      autoFocus
    />
  );
}

export function NewPasswordField({ label }: { label: string }): ReactNode {
  return (
    <Input
      label={label}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={8}
      hint="At least 8 characters."
      required
    />
  );
}

/** Tells a password manager whose password it is saving. */
export function Username({ email }: { email: string }): ReactNode {
  return <input type="email" autoComplete="username" value={email} readOnly hidden />;
}
