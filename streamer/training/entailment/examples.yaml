# Model-written posts for choosing the gate and the thresholds. The wrong ones are made to look right.
statements:
  - text: "{author} wants to stop using the product"
    right: ["I want to stop using this product.", "I'm cancelling my subscription at the end of the month.",
      "I've had enough, I am going to uninstall this app.", "We plan to move off this tool and switch to a competitor.",
      "Honestly I don't want to use it any more.", "I'm done with this software, time to quit using it.",
      "How do I close my account? I want out.", "After the last update I have decided to ditch the service.",
      "I am giving up on this product."]
    wrong: ["I will never stop using this product.", "My colleague wants to stop using the product.",
      "Do you want to stop using the product?", "If the price doubled I might stop using the product.",
      "You should stop using the product.", "The product stopped working yesterday.", "I use the product every day.",
      "I thought about cancelling, but I am staying.", "Lots of people want to stop using it.",
      "I want to stop the product from sending me emails."]
  - text: "{author} has children"
    right: ["My daughter started school last week.", "As a father of three I see this daily.", "I have two kids.",
      "We took our sons to the coast.", "My toddler never sleeps.", "I'm a single mom and I work nights."]
    wrong: ["I don't have kids.", "My sister has two children.", "Children need a lot of sleep.",
      "If I had children I would teach them at home.", "I teach children to swim.", "Do you have kids?",
      "When I was a child we had no television.", "Your children will thank you."]
  - text: "{author} believes that the price is too high"
    right: ["It's way too expensive.", "Forty dollars a month is a rip-off.", "The price is too high for what you get.",
      "I think it is overpriced.", "They charge far more than it's worth.", "This costs too much."]
    wrong: ["The price is fair.", "Some say the price is too high, but I disagree.", "Is the price too high?",
      "What does it cost?", "I paid the full price last year.", "The ceiling is too high.",
      "I don't think it's too expensive."]
  - text: "{author} has lost data"
    right: ["The update wiped all my files.", "I lost three hours of work when it crashed.", "All of my notes are gone.",
      "It corrupted our database and we could not recover the records.", "I lost my data after the sync."]
    wrong: ["I have never lost any data.", "You could lose data if you do that.", "I back up my data every night.",
      "A friend lost all his files.", "I lost my keys.", "Has anyone lost data?"]
  - text: "{author} wants a dark mode"
    right: ["Please add a dark mode.", "I'd love a dark theme.", "A night mode would be great, the white hurts my eyes.",
      "We really need dark mode.", "+1 for dark mode"]
    wrong: ["I hate dark mode.", "Dark mode shipped in version 4.", "Why would anyone want a dark mode?",
      "I want an offline mode.", "Some users asked for a dark mode.", "I don't need a dark theme."]
  - text: "{author} supports building the cycle lane"
    right: ["I am all for the new bike lane.", "The council should build the cycle lane.",
      "A protected cycle path is exactly what this street needs.", "I support the cycle lane."]
    wrong: ["The cycle lane is a waste of money.", "The cycle lane would be two miles long.",
      "The mayor supports the cycle lane.", "When will the cycle lane be built?", "I support building the car park."]
  - text: "{author} works as a nurse"
    right: ["I'm a nurse on a cancer ward.", "I have been in nursing for twelve years.", "ICU nurse here.",
      "In my job as a nurse I see it often."]
    wrong: ["My wife is a nurse.", "Nurses are underpaid.", "I asked the nurse about it.", "I want to become a nurse.",
      "I work as a doctor."]
  - text: "{author} is asking for a refund"
    right: ["I want my money back.", "Please refund my last payment.", "Can I get a refund?",
      "I expect to be reimbursed for this."]
    wrong: ["Refunds take five days.", "You can ask for a refund.", "I don't want a refund, just a fix.",
      "He asked for a refund."]
# Replies. `same` takes over whatever was said, `agree` only an opinion, and `other` nothing.
replies:
  same: ["Same here.", "Same.", "Me too.", "Me too!", "same here", "Same for me.", "Likewise.", "Ditto.", "So do I.",
    "So am I.", "So have I.", "Me neither.", "Neither do I.", "Same with us.", "I'm in the same boat.", "+1",
    "I feel the same way.", "Same problem here.", "This happened to me too.", "Yep, same.", "Count me in.",
    "Seconded.", "I second this.", "Exactly the same here, unfortunately.", "Us too.", "That makes two of us.",
    "Me as well.", "Same here, sadly.", "Same thing on my end.", "I do too.", "Yeah, me too.", "Same story here.",
    "I'm doing the same.", "Add me to the list.", "+1, same here", "Same here, it has been like that for weeks.",
    "Nor do I.", "I have the same issue.", "Me too, honestly.", "The same goes for me.", "Same for us.", "I am too.",
    "So did I.", "Ugh, same.", "Same situation here.", "Same here, I have had enough.", "Me too, for the same reason.",
    "I don't either.", "So will I.", "Mine too.", "Plus one.", "Same experience."]
  agree: ["I agree.", "Agreed.", "Exactly.", "Absolutely.", "You're right.", "Well said.", "That's true.", "So true.",
    "Couldn't agree more.", "I think so too.", "Totally agree with you.", "Spot on.", "Yes, exactly.", "Indeed.",
    "You are absolutely right about that.", "I completely agree with this.", "Very true.", "Precisely.", "Amen.",
    "Definitely.", "That is correct.", "Yes.", "Yep.", "Yeah, definitely.", "Yes, I do.", "Yes, I am.", "I concur.",
    "Hear, hear.", "Yes it is.", "Yeah.", "Of course.", "Yes, I have."]
  other: ["Not me.", "Not here.", "I disagree.", "No.", "No way.", "Sorry to hear that.", "Why?", "Thanks.", "Good luck!",
    "Really?", "That's a shame.", "Please don't.", "Not the same here.", "It's different for me.", "Works for me.",
    "Speak for yourself.", "Which version?", "Congratulations!", "I don't agree.", "You're wrong.", "Me? Never.",
    "Same question: why?", "It is not the same.", "Is it the same for everyone?", "I'm staying.", "Too bad.",
    "That is too much.", "Here is the link.", "Let me know how it goes.", "I see.", "Interesting.", "-1", "lol",
    "Have you tried restarting?", "I don't.", "I doubt it.", "Quite the opposite for me.", "Same old complaints.",
    "You too.", "My brother said the same.", "Not for me.", "That's not true.", "I used to, but not any more.",
    "Welcome to the forum.", "Tell me more.", "I understand.", "We are looking into it.", "What happened?",
    "Good for you.", "So what?", "So do it.", "I can't reproduce this.", "Nope.", "Bump.", "You do you.", "Okay.",
    "Thank you for the feedback.", "I hope not.", "They are all the same.", "I would never do that.", "Not at all.",
    "I love it here.", "I am sorry.", "Help me please.", "I don't have that problem.", "I don't feel the same way.",
    "You keep saying the same thing.", "Sad to see you go.", "No, I am not.", "Maybe.", "I'm not sure.", "Source?"]
# What follows "{author}" in hypotheses of each type.
types:
  fact: [uses Linux, is a paying customer, has lost data, works as a nurse, lives in Leeds, has children, owns a dog,
    cannot log in, was charged twice, has already cancelled, had a crash, is a beginner, bought the upgrade,
    switched to another tool, does not have a car, runs a small business, has tried the workaround, experienced a bug]
  belief: [believes that the price is too high, thinks the plan is unfair, likes the new design, dislikes the update,
    is unhappy with the service, is satisfied with the product, supports the proposal, opposes the ban, doubts the claim,
    does not believe in luck, finds the manual confusing, is worried about privacy, considers it a mistake,
    is frustrated with support, feels that nobody listens, has changed their mind, loves the app, is against the plan,
    believes the law should change, thinks that it works]
  desire: [wants to stop using the product, wants a refund, plans to cancel, intends to leave, is going to switch,
    would like a dark mode, hopes to move abroad, wishes it were faster, needs an export button, will buy the upgrade,
    does not want the change, is planning to quit, is considering a competitor, is looking for an alternative,
    prefers to wait, wants the feature, intends to vote, plans to upgrade, is willing to pay]
  intent: [agrees with the proposal, disagrees with someone, is asking for help, asks for a refund, suggests a fix,
    recommends another tool, thanks the team, apologises, complains about the price, warns others, offers to help,
    requests a feature, advises someone to wait, is asking for a source, threatens to sue, criticises the plan,
    invites someone to join, concedes the point, reports a bug, suggests that someone try it]
