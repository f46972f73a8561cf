type Reuse<T> = (key: string, ask: () => Promise<T>) => Promise<T>;

/** For questions that come in bursts: those with one key share an answer for `ms`. A failure is not kept. */
export function reuseFor<T>(ms: number): Reuse<T> {
  const answers = new Map<string, Promise<T>>();
  return (key, ask) => {
    const known = answers.get(key);
    if (known) return known;
    const answer = ask();
    const forget = (): void => void answers.delete(key);
    answers.set(key, answer);
    answer.then(() => setTimeout(forget, ms).unref(), forget);
    return answer;
  };
}
