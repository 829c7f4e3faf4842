"use client";

import { type ReactNode, useState } from "react";
import { Select } from "@/app/_ui/field";
import { ROLES, type Role } from "@/lib/domain/people";
import { ROLE_WORDS } from "./roles";

export function RoleSelect({ initial }: { initial: Role }): ReactNode {
  const [role, setRole] = useState(initial);
  return (
    <Select
      label="Role"
      name="role"
      value={role}
      hint={ROLE_WORDS[role].may}
      onChange={({ target }) => setRole(target.value as Role)}
    >
      {ROLES.map((each) => (
        <option key={each} value={each}>
          {ROLE_WORDS[each].name}
        </option>
      ))}
    </Select>
  );
}
