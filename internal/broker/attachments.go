package broker

import (
	"slices"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
)

// This file gives a caller the attachments of a result. No path may lead to a copy that is gone by the time it is read.

// addAttachments gives a delivery its pictures, and paths that last.
func (c *Call) addAttachments(delivery *Delivery) {
	if files.Attached(delivery.Result) == nil {
		return
	}
	folder := c.request.Files
	var shown gallery
	if c.policy.TakesPictures {
		shown = galleryOf(delivery.Result, folder)
		delivery.Pictures = shown.pictures
		delivery.legend = shown.legend()
	}
	if folder.Temporary && c.outlivesCall() {
		delivery.Result, delivery.byTemporaryPath = withFewestCopies(delivery.Result, folder, shown.ids)
	} else {
		delivery.Result = folder.HandedOver(delivery.Result)
	}
}

// withFewestCopies names a temporary copy only for a file that can reach the caller in no other way, and lists those copies.
func withFewestCopies(result answer.Result, folder files.Folder, asImages []string) (_ answer.Result, needed []string) {
	result = files.Edited(result, func(attached answer.Attachment) (answer.Attachment, bool) {
		id := files.IDOf(attached)
		origin := folder.Origin(id)
		if origin != "" || slices.Contains(asImages, id) || !folder.Has(id) {
			attached.Path = origin
		} else {
			needed = append(needed, id)
		}
		return attached, true
	})
	return result, needed
}

// outlivesCall reports whether the caller can read the store's files after the call.
// A temporary store goes with the broker, which outlasts a call only if the caller polls.
func (c *Call) outlivesCall() bool { return c.Kept() || c.store != nil && c.policy.Polls }

// dropTemporaryCopies is for a result that has been read. A server may keep its temporary store for days.
func (c *Call) dropTemporaryCopies() {
	if c.request.Files.Temporary && c.receipt.status != answer.Pending {
		c.store.Report(c.request.Files.Prune(c.receipt.byTemporaryPath))
	}
}
