import { Component, createRef, h } from 'preact';
import { icon } from '../ui/icons.js';

const NEAR_END_PIXELS = 24;
const NEAR_TOP_PIXELS = 400;

/**
 * The scrolling part of a conversation. It keeps the end in sight until its reader scrolls up, and from then on keeps
 * what they read in its place, whatever is added above. Buttons under the pointer are never scrolled away.
 * Its prop `nearTop` is called while little is left above.
 */
export class Scroller extends Component {
  #box = createRef();
  #isFollowing = true;
  #lastTop = 0;
  #resizes = new ResizeObserver(() => this.#settle(this.#aimedAt()));

  follow() {
    this.#setFollowing(true);
    this.#settle(null);
  }

  componentDidMount() {
    this.#resizes.observe(this.#box.current);
  }

  componentWillUnmount() {
    this.#resizes.disconnect();
  }

  getSnapshotBeforeUpdate() {
    // A scroll whose event is still on its way is noticed first, so that it is not undone.
    this.#noticeScroll();
    return this.#aimedAt() ?? (this.#isFollowing ? null : this.#firstInSight());
  }

  componentDidUpdate(props, state, anchor) {
    this.#settle(anchor);
  }

  render({ children, nearTop }) {
    const onScroll = () => {
      this.#noticeScroll();
      if (this.#box.current.scrollTop < NEAR_TOP_PIXELS) nearTop();
    };
    const onClick = () => {
      this.follow();
      this.#box.current.focus();
    };
    return h(
      'div',
      { id: 'reading' },
      h(
        'div',
        { id: 'scroller', ref: this.#box, tabindex: 0, role: 'region', 'aria-label': 'Messages', onScroll },
        h('div', { id: 'transcript' }, children),
      ),
      !this.#isFollowing && h('button', { id: 'latest', type: 'button', class: 'small', onClick }, icon('down'), 'Latest'),
    );
  }

  #aimedAt() {
    return anchorAt(this.#box.current.querySelector('.actions:hover'));
  }

  #firstInSight() {
    const { top } = this.#box.current.getBoundingClientRect();
    return anchorAt([...this.#box.current.querySelectorAll('.message')].find((row) => row.getBoundingClientRect().bottom > top));
  }

  #settle(anchor) {
    const box = this.#box.current;
    if (anchor?.element.isConnected) {
      const shift = anchor.element.getBoundingClientRect().top - anchor.top;
      // Setting it at all would end a scroll that is under way.
      if (shift !== 0) box.scrollTop += shift;
    } else if (this.#isFollowing) {
      box.scrollTop = box.scrollHeight;
    }
    this.#lastTop = box.scrollTop;
  }

  /** Being far from the end proves nothing, since the list may just have grown. Only a move upwards does. */
  #noticeScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.#box.current;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS) this.#setFollowing(true);
    else if (scrollTop < this.#lastTop) this.#setFollowing(false);
    this.#lastTop = scrollTop;
  }

  #setFollowing(isFollowing) {
    if (isFollowing === this.#isFollowing) return;
    this.#isFollowing = isFollowing;
    this.forceUpdate();
  }
}

function anchorAt(element) {
  return element ? { element, top: element.getBoundingClientRect().top } : null;
}
