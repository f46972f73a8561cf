import type { Problem } from '../../workers/ports/problem.ts';

export interface Notice {
  message: string;
  failed?: boolean;
  command?: string;
  link?: { title: string; href?: string; run?: () => unknown };
}

export interface Question {
  title: string;
  text: string;
  /** The label of the button that goes ahead. */
  yes: string;
  danger?: boolean;
}

const shownMs = 6000;

/** What the app says or asks after the person did something. */
export class Notices {
  latest = $state.raw<Notice | null>(null);
  question = $state.raw<(Question & { answer: (yes: boolean) => void }) | null>(null);

  say(message: string, link?: Notice['link']): void {
    const notice = { message, link };
    this.latest = notice;
    setTimeout(() => {
      if (this.latest === notice) this.latest = null;
    }, shownMs);
  }

  /** Stays until it is dismissed, since it carries the remedy. */
  fail({ message, command }: Problem, link?: Notice['link']): void {
    this.latest = { message, command, link, failed: true };
  }

  async confirm(question: Question): Promise<boolean> {
    const yes = await new Promise<boolean>((answer) => (this.question = { ...question, answer }));
    this.question = null;
    return yes;
  }
}
