// Says why a failed install may have lacked the registry token.
import type { Blocked } from '../../../workers/ports/jobs.ts';
import type { RegistryPlan } from './plan.ts';

/** It answers a stranger as if a private package were not there. */
const isRefusedByPublicNpm = (tail: string): boolean =>
  tail
    // Yarn 4 gives the status two lines above the address.
    .replace(/(Response Code: \d+).*\n.*\n/g, '$1 ')
    .split('\n')
    .some((line) => /registry\.(npmjs\.org|yarnpkg\.com)/.test(line) && /\b40[134]\b|not found/i.test(line));

export function tokenHints(tail: string, hasToken: boolean, { isForPublic, withheld }: RegistryPlan): Blocked[] {
  if (!hasToken) {
    const message =
      'A registry asks for a sign-in. Store its token in the project’s set-up, or with `wheelhouse registry-token`.';
    return /\bE401\b|401 Unauthorized|_401\b|YN0041/.test(tail) ? [{ message, grant: null }] : [];
  }
  const hints = withheld.map((name): Blocked => ({
    message: `${name} was left empty, since the project also uses it where the registry token may not go. Give that use another variable.`,
    grant: null,
  }));
  if (!isForPublic && isRefusedByPublicNpm(tail))
    hints.push({
      message:
        'registry.npmjs.org refused a package, and was not sent the registry token. Grant it only if the token is for it.',
      grant: { kind: 'install-host', host: 'registry.npmjs.org' },
    });
  return hints;
}
