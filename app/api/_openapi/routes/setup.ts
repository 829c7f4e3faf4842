import { personChangeSchema } from "@/lib/commands/people/change-person";
import { choiceSchema } from "@/lib/commands/people/choose-notifications";
import { additionSchema, changeSchema } from "@/lib/commands/people/configure-repository";
import { invitationSchema } from "@/lib/commands/people/invite-person";
import { channelSchema } from "@/lib/domain/notifications/channel";
import { tokenTermsSchema } from "@/lib/domain/tokens";
import { exportQuerySchema } from "@/lib/queries/audit/export";
import type { Operations } from "../operation";

const admin = { role: "admin", browser: true } as const;
const made = { ...admin, status: 201 };

export const REPOSITORIES: Operations = {
  "GET /repositories": { summary: "List repositories", answer: "RepositoryList" },
  "POST /repositories": { ...made, summary: "Add a repository", body: additionSchema, answer: "Repository" },
  "GET /repositories/{name}": { summary: "Read a repository", answer: "Repository" },
  "PATCH /repositories/{name}": {
    ...admin,
    summary: "Change a repository",
    description: "Settings that are left out stay. With nothing to change, it is inspected again.",
    body: changeSchema,
    answer: "Repository",
  },
  "DELETE /repositories/{name}": { ...admin, summary: "Remove a repository that has no tasks", answer: "Name" },
  "POST /repositories/{name}/baseline": { ...admin, summary: "Run the baseline", status: 202, answer: "Repository" },
  "GET /repositories/{name}/log": { summary: "Read the end of its inspection's and baseline's output", answer: "Log" },
  "DELETE /runners/{name}": {
    ...admin,
    summary: "Forget an offline runner, and free its repositories",
    answer: "Name",
  },
  "POST /sample": { ...made, summary: "Add the sample repository", answer: "Repository" },
};

export const PEOPLE: Operations = {
  "POST /tokens": {
    summary: "Make a token for yourself",
    description: "Only an admin makes a review token.",
    browser: true,
    body: tokenTermsSchema,
    status: 201,
    answer: "Token",
  },
  "DELETE /tokens/{id}": { summary: "Revoke your token; an admin, anyone's", browser: true, answer: "Id" },
  "POST /invitations": { ...made, summary: "Invite someone", body: invitationSchema, answer: "Link" },
  "DELETE /invitations/{id}": { ...admin, summary: "Revoke an invitation or a reset link", answer: "Id" },
  "PATCH /people/{email}": {
    ...admin,
    summary: "Change a role, or disable",
    body: personChangeSchema,
    answer: "Person",
  },
  "POST /people/{email}/reset": { ...made, summary: "Make a password reset link", answer: "Link" },
  "PUT /notifications/settings": {
    summary: "Choose whether you get e-mail",
    body: choiceSchema,
    answer: "NotificationChoice",
  },
  "POST /channels": { ...made, summary: "Add a webhook", body: channelSchema, answer: "Channel" },
  "DELETE /channels/{id}": { ...admin, summary: "Remove a webhook", answer: "Id" },
  "POST /channels/{id}/test": { ...admin, summary: "Send a test to a webhook", status: 202, answer: "Id" },
};

export const AUDIT: Operations = {
  "GET /audit/export": {
    ...admin,
    summary: "Export every decision and change",
    query: exportQuerySchema,
    answer: ["text/csv", "application/json"],
  },
  "GET /audit/check": { ...admin, summary: "Check the event chains", answer: "ChainCheck" },
  "GET /audit/key": { summary: "Read the public keys that sign records, as PEM", answer: "text/plain" },
};
