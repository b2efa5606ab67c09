// In place of the desktop's host.js: the page is in a frame, and the shell around it does the rest.
const { shell } = frameElement.page;

export const { address, remember } = shell;
export const request = (url, options) => shell.request(shell.within(url), options);
export const go = (url) => shell.go(shell.within(url));

export function watch(url, seen, lost) {
  const changes = new BroadcastChannel(shell.name);
  const whole = shell.within(url);
  let [isStopped, isAsking, isDue, last] = [false, false, false, ""];
  async function look() {
    isDue = true;
    while (isDue && !isAsking && !isStopped) {
      [isDue, isAsking] = [false, true];
      const answer = await shell.request(whole);
      const view = await answer.text();
      isAsking = false;
      if (isStopped) return;
      if (!answer.ok) return lost();
      if (view !== last) seen((last = view));
    }
  }
  changes.onmessage = look;
  look();
  return () => {
    isStopped = true;
    changes.close();
  };
}
