package broker

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/parley/parley/answer"
	"github.com/parley/parley/internal/files"
	"github.com/parley/parley/internal/files/picture"
	"github.com/parley/parley/internal/sheet"
	"github.com/parley/parley/internal/text/safe"
)

// This file picks the attached pictures that a model is given as images, and tells it which they are.

// The bounds of one delivery. A host sends its images again with every later request, so they stay far below what an API takes.
const (
	maxPictures      = 8
	maxPicturesBytes = 5_000_000
	// picturesTime is less than the ten seconds that a call's slice leaves before the host gives the call up.
	picturesTime = 8 * time.Second
	// maxTextBesidePictures leaves room for the images, where a host has one limit for them and the text.
	maxTextBesidePictures = 30_000
)

const legendNameRunes = 40

// Picture is an attached picture, encoded anew for a model.
type Picture struct {
	Data      []byte `json:"data"`
	MediaType string `json:"mimeType"`
}

// gallery is what becomes of a result's pictures.
type gallery struct {
	pictures []Picture
	ids      []string // These are the ids of the pictures' copies.
	bytes    int
	// These name the attachments that are among the pictures, and those that are not.
	given, leftOut []string
}

func galleryOf(result answer.Result, folder files.Folder) gallery {
	inTime, stop := context.WithTimeout(context.Background(), picturesTime)
	defer stop()
	var g gallery
	for q, number := range sheet.Numbers(result.Answers) {
		for index, attached := range result.Answers[q].Attachments {
			if !strings.HasPrefix(attached.MediaType, "image/") {
				continue
			}
			name := fmt.Sprintf("question %d, attachment %d, %q", number, index+1, safe.Brief(attached.Name, legendNameRunes))
			if whyNot := g.add(inTime, attached, folder); whyNot != "" {
				g.leftOut = append(g.leftOut, name+": "+whyNot)
			} else {
				g.given = append(g.given, name)
			}
		}
	}
	return g
}

// add takes one more picture, or says why it does not.
func (g *gallery) add(inTime context.Context, attached answer.Attachment, folder files.Folder) (whyNot string) {
	const noRoom = "one result has no room for more images"
	switch {
	case attached.MediaType == "image/svg+xml":
		return "it is an SVG"
	case len(g.pictures) == maxPictures:
		return noRoom
	}
	id := files.IDOf(attached)
	original, err := folder.Read(id)
	if err != nil {
		return "its copy is no longer kept"
	}
	encoded, err := encodeForModel(inTime, original)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "there was no time to shrink it"
	case err != nil:
		return "its pixels cannot be read"
	case g.bytes+len(encoded.Data) > maxPicturesBytes:
		return noRoom
	}
	g.pictures = append(g.pictures, encoded)
	g.ids = append(g.ids, id)
	g.bytes += len(encoded.Data)
	return ""
}

// encodeForModel gives up when ctx ends. A decoder cannot be stopped, so it is left to finish by itself.
func encodeForModel(ctx context.Context, original []byte) (Picture, error) {
	if facts, err := picture.Inspect(original); err == nil && facts.IsSmall() {
		ctx = context.WithoutCancel(ctx) // A small picture must not miss out because of large ones before it.
	}
	if err := ctx.Err(); err != nil {
		return Picture{}, err
	}
	var encoded Picture
	done := make(chan error, 1)
	go func() {
		var err error
		encoded.Data, encoded.MediaType, err = picture.ForModel(original)
		done <- err
	}()
	select {
	case err := <-done:
		return encoded, err
	case <-ctx.Done():
		return Picture{}, ctx.Err()
	}
}

// legend tells a model which attachment each image is. It is short enough never to be cut.
func (g *gallery) legend() string {
	var out strings.Builder
	if g.given != nil {
		out.WriteString("\nThe images with this result are the user's attachments, upright and shrunk if large, in this order:\n")
	}
	for index, name := range g.given {
		fmt.Fprintf(&out, "Image %d: %s\n", index+1, name)
	}
	if g.leftOut != nil {
		out.WriteString("\nThese attached pictures are not given as images. Open each by its path, or ask the user for it if it has none:\n")
	}
	for index, line := range g.leftOut {
		if index == maxPictures {
			fmt.Fprintf(&out, "- and %d more\n", len(g.leftOut)-index)
			break
		}
		out.WriteString("- " + line + "\n")
	}
	return out.String()
}
