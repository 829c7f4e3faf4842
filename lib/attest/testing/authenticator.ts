import { createHash, generateKeyPairSync, randomBytes, sign } from "node:crypto";
import { isoCBOR } from "@simplewebauthn/server/helpers";

export const ORIGIN = "http://localhost:4870";

const digest = (bytes) => createHash("sha256").update(bytes).digest();
const encode = (bytes) => Buffer.from(bytes).toString("base64url");
const [PRESENT, VERIFIED, WITH_KEY] = [0x01, 0x04, 0x40];

/** A passkey in software, which answers as a browser and its authenticator would. A synced one does not count. */
export function softPasskey({ synced = false } = {}) {
  const pair = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const { x, y } = pair.publicKey.export({ format: "jwk" });
  const point = [x, y].map((part) => new Uint8Array(Buffer.from(part, "base64url")));
  const cose = isoCBOR.encode(
    new Map([
      [1, 2],
      [3, -7],
      [-1, 1],
      [-2, point[0]],
      [-3, point[1]],
    ]),
  );
  const rawId = randomBytes(16);
  const id = encode(rawId);
  let counter = 0;
  const header = (origin, flags) =>
    Buffer.concat([digest(new URL(origin).hostname), Buffer.from([flags, 0, 0, 0, synced ? 0 : ++counter])]);
  const clientData = (type, challenge, origin) => JSON.stringify({ type, challenge, origin });
  return {
    id,
    publicKey: encode(cose),

    /** Its row in the database, for tests that are not about enrolling. */
    row: (userId) => ({ id, userId, name: "Laptop", publicKey: encode(cose), counter: 0, transports: "" }),

    create(challenge, origin = ORIGIN) {
      const length = Buffer.from([0, rawId.length]);
      const authData = Buffer.concat([
        header(origin, PRESENT | VERIFIED | WITH_KEY),
        Buffer.alloc(16),
        length,
        rawId,
        cose,
      ]);
      const attestation = new Map([
        ["fmt", "none"],
        ["attStmt", new Map()],
        ["authData", new Uint8Array(authData)],
      ]);
      const response = {
        clientDataJSON: encode(clientData("webauthn.create", challenge, origin)),
        attestationObject: encode(isoCBOR.encode(attestation)),
      };
      return { id, rawId: id, type: "public-key", response, clientExtensionResults: {} };
    },

    sign(challenge, { origin = ORIGIN, verified = true } = {}) {
      const data = header(origin, verified ? PRESENT | VERIFIED : PRESENT);
      const client = clientData("webauthn.get", challenge, origin);
      const signature = encode(sign("sha256", Buffer.concat([data, digest(client)]), pair.privateKey));
      return { id, response: { authenticatorData: encode(data), clientDataJSON: encode(client), signature } };
    },
  };
}
