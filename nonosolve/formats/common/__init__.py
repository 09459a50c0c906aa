"""What the families of formats share: lines of clues, captions, colours and marks."""
