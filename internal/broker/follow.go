package broker

import (
	"cmp"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/store"
)

// This file says which forms a conversation is to be woken for. A [Watch] does the waking.

// Introduction says where a call comes from. It is zero if that is not known.
type Introduction = store.Introduction

// Introduce is how a hook tells the server, which is another process, of a call that is about to come.
func (b *Broker) Introduce(callKey string, who Introduction) error {
	if !b.Keeps() {
		return nil
	}
	return b.shared.Introduce(callKey, who)
}

// Introduced returns, once, what a hook has said of a call.
func (b *Broker) Introduced(callKey string) Introduction {
	if !b.Keeps() {
		return Introduction{}
	}
	return b.shared.Introduced(callKey)
}

// PromiseWakeUp has the caller woken when the form ends. It reports false if that cannot be done.
func (c *Call) PromiseWakeUp() bool {
	if c.policy.Wakes == "" || c.store == nil {
		return false
	}
	err := c.store.Follow(store.Followed{Conversation: c.policy.Wakes, ID: c.ID()})
	c.store.Report(err)
	c.promised = err == nil
	return c.promised
}

// followWhatWasTold keeps the caller from being woken for what its receipt lists, and has it woken for later amendments.
func (c *Call) followWhatWasTold() {
	conversation := c.policy.Wakes
	if conversation == "" || c.request.Demo {
		return
	}
	for _, h := range c.receipt.amended {
		c.store.Advance(store.Followed{Conversation: conversation, ID: h.Amends, Told: true}, h.ID)
	}
	switch c.receipt.status {
	case answer.Pending:
	case answer.Submitted:
		c.store.Unfollow(conversation, c.request.Amends)
		c.store.Unfollow(conversation, c.ID())
		newest := cmp.Or(c.receipt.replacement, c.ID())
		c.store.Report(c.store.Follow(store.Followed{Conversation: conversation, ID: newest, Told: true}))
	default:
		c.store.Unfollow(conversation, c.ID())
	}
}
