"""Short replies that a language model wrote and labelled: giving ground, and what only sounds like it.

In the chains nearly every polite reply gives a delta, so thanks, "yes, but" and sarcasm are seldom negatives.
"""

import random

from streamer.events import Event
from streamer.signals import Span
from streamer.training.labels import Label, LabelledThread

_GIVING = """I stand corrected.|I had not looked at it that way before, and you are right.
Okay, you've convinced me.|Fair enough, I was wrong about that.|Huh, that never occurred to me. I take it back.
You're right, I didn't consider that.|That settles it for me, I'll drop my objection.
I came in sure of the opposite, and now I'm not.|Point taken, my mistake.
After reading this I have to admit that you are right.|Good point, I overlooked that completely.
You've won me over.|I didn't know that, and it changes how I see the whole thing.
On reflection your approach is better than mine.|I concede, those numbers are hard to argue with.
Ah, I see now why that wouldn't work. Withdrawing my proposal.|You're right, I hadn't thought about {}.
I was wrong about {}, thanks for setting me straight.|What you said about {} has changed my view.
I never realised that about {}. That does make me reconsider."""
_THANKS = """Thanks, I'll have a look later.|Thank you for the reply.|Thanks for the source, bookmarked.
Cheers, that worked.|Thanks for taking the time to write this up.|Interesting, I'll check it out tomorrow.
Got it, thanks.|Thanks, merged.|Appreciate the response. Where can I read more?
Thanks! I'll give it a try and report back.|Thanks for the article on {}.|I'll read up on {} when I get home.
Thank you. What do you make of {}?|Yes, that is exactly what I said about {}.|I have always thought so too.
Agreed, and the same goes for {}.|Exactly my point.|You're right, as I said above."""
_SARCASM = """Wow, you've totally convinced me. /s|Oh yes, of course, how silly of me, you must be a genius.
Sure, you're right, and I'm the Queen of England.|Yeah, right. Great point, Einstein.
Brilliant, why didn't I think of that? /s|Oh, you got me, clearly {} explains everything. Give me a break.
Right, because {} has worked so well before. /s|Gee, thanks, I had never ever heard of {}. Do you think I'm stupid?
Sure, and the moon is made of cheese.|You haven't changed my mind at all.|Nothing you said about {} convinces me.
I had thought of {}, and it makes no difference."""
_GRANTS = """You're right that {} matters|Fair point about {}|I agree about {}|That's true of {}|Good point
You may be right|I'll grant you {}|I see what you mean|True|You're right about {}|I hadn't thought about {}
You're right that it would help|You are right that it works|I admit that it's popular|Sure, it is faster
You have a point there|That's a good point about {}|I accept that"""
_BUTS = """but my view stands.|but that doesn't make it a good idea.|but it is still wrong.
but that misses the point.|but I'm still not convinced.|but the main problem remains.
though it changes nothing for me.|but I still think we shouldn't.|but that is not what I was arguing.
yet it is an awful plan all the same."""
_TOPICS = (
    "the cost|safety|small towns|the tax side|backwards compatibility|the schools|enforcement|memory use|the history"
)


def read() -> list[LabelledThread]:
    drawn = random.Random(0)

    def each(sayings: str) -> list[str]:
        return sayings.replace("\n", "|").split("|")

    def filled(sayings: list[str]) -> list[str]:
        return [saying.format(drawn.choice(each(_TOPICS))) for saying in sayings]

    hedged = [f"{grant}, {but}" for grant in each(_GRANTS) for but in drawn.sample(each(_BUTS), 3)]
    replies = [(text, True) for text in filled(each(_GIVING) * 2)]
    replies += [(text, False) for text in filled(each(_THANKS) * 2 + each(_SARCASM) * 2 + hedged)]
    return [
        LabelledThread(
            "written",
            [Event(thread_id=f"written:{number}", post_id="1", text=text)],
            [Label("concession", Span("1", None))] * gives,
            ("concession",),
        )
        for number, (text, gives) in enumerate(replies)
    ]
