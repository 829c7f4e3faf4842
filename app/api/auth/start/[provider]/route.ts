import { returnPath } from "@/app/(entry)/return-path";
import { providerNames } from "@/lib/auth/providers";
import { signIn } from "@/lib/auth/session";

/** Reached by a link, because the pages' policy lets no form lead to another site. */
export async function GET(request: Request, { params }: { params: Promise<{ provider: string }> }): Promise<Response> {
  const { provider } = await params;
  const redirectTo = returnPath(new URL(request.url).searchParams.get("next") ?? undefined);
  const isKnown = providerNames().some(({ id }) => id === provider);
  const location = isKnown ? await signIn(provider, { redirectTo, redirect: false }) : "/sign-in";
  return new Response(null, { status: 303, headers: { location, "Cache-Control": "no-store" } });
}
